import io
import lzma
import shutil
import tarfile
import zipfile
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from click.testing import CliRunner

from workbench.cli import main
from workbench.errors import CopiaError
from workbench.language_data.catalogue import resource_named
from workbench.language_data.fetching import LARGEST, fetch
from workbench.language_data.finding import dictionary_for, pipeline_for, spelling_dictionaries
from workbench.language_data.freedict import read_freedict
from workbench.language_data.tagger import tag
from workbench.progress import finish


@pytest.fixture
def publisher(tmp_path, monkeypatch):
    """Serves a resource's files from this computer, under their publisher's names for them."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (site := tmp_path / "site").mkdir()
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site))
    Thread(target=server.serve_forever, args=[0.01]).start()

    def publish(name, *files):
        resource = resource_named(name)
        names = [address.rpartition("/")[2] for address in resource.addresses]
        for file, data in zip(names, files, strict=False):
            (site / file).write_bytes(data)
        return replace(resource, addresses=tuple(f"http://127.0.0.1:{server.server_port}/{n}" for n in names))

    publish.server = server
    yield publish
    server.shutdown()
    server.server_close()


def tarred(members):
    """Bytes make a file, and a string a link."""
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:xz", preset=0) as archive:
        for name, data in members.items():
            member = tarfile.TarInfo(name)
            if isinstance(data, str):
                member.type, member.linkname, data = tarfile.SYMTYPE, data, b""
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return packed.getvalue()


def zipped(members):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return packed.getvalue()


def dutch_archive():
    index = dictionary_for("en", "nl")
    return tarred({f"eng-nld/eng-nld{s}": index.with_suffix(s).read_bytes() for s in (".index", ".dict.dz")})


def files_in(folder):
    return sorted(path.name for path in folder.rglob("*") if not path.is_dir())


def copia(*arguments):
    return CliRunner().invoke(main, ["models", *arguments])


def row(name):
    return next(line for line in copia("list").stdout.splitlines() if line.startswith(name))


def test_a_fetched_dictionary_is_used_listed_and_removed(publisher, cache):
    folder = finish(fetch(publisher("freedict-eng-nld", dutch_archive())))
    assert dictionary_for("en", "nl").parent == folder
    assert read_freedict(dictionary_for("en", "nl"), {"house"}, "en", "nl").options["house"] == (
        "huis",
        "pand",
    )
    assert row("freedict-eng-nld").endswith("0.3 MB cached")
    assert copia("fetch", "FreeDict-eng-nld").stdout == f"freedict-eng-nld is ready in {folder}\n"
    assert copia("remove", "freedict-eng-nld").exit_code == 0
    assert not files_in(cache)
    assert row("freedict-eng-nld").endswith("installed")


def test_a_fetched_pipeline_tags_without_its_packages_code(publisher):
    package = pipeline_for("en").folder.parent
    files = {
        p.relative_to(package.parent).as_posix(): p.read_bytes() for p in package.rglob("*") if p.is_file()
    }
    folder = finish(fetch(publisher("en_core_web_sm", zipped(files))))
    assert pipeline_for("en").folder.is_relative_to(folder)
    assert "__init__.py" not in files_in(folder)
    assert tag(["The boats sank."], pipeline_for("en"))[0][2].lemma == "sink"


def test_a_fetched_spelling_dictionary_is_found(publisher, monkeypatch):
    monkeypatch.setenv("DICPATH", "")
    assert row("hunspell-nl").endswith("to download")
    folder = finish(fetch(publisher("hunspell-nl", b"SET UTF-8\n", b"1\nboot\n")))
    assert spelling_dictionaries("nl") == [folder / "nl_NL.dic"]


def test_what_the_system_installed_is_not_removed():
    result = copia("remove", "freedict-eng-nld")
    assert (result.exit_code, "Copia did not fetch" in result.stderr) == (1, True)
    assert dictionary_for("en", "nl").exists()


def test_a_pairs_list_has_only_its_own_data():
    listed = copia("list", "--from", "en", "--to", "nl").stdout
    assert all(name in listed for name in ("en_core_web_sm", "nl_core_news_md", "eng-nld", "hunspell-nl"))
    assert "eng-deu" not in listed


@pytest.mark.parametrize(
    ("name", "files", "cause"),
    [
        ("hunspell-nl", [b"SET UTF-8\n"], "HTTP 404"),
        ("hunspell-nl", [b"<html>Sign in</html>"] * 2, "damaged"),
        ("freedict-eng-nld", [b"<html>Sign in</html>"], "damaged"),
        (
            "freedict-eng-nld",
            [tarred({"eng-nld.index": b"a", "eng-nld.dict.dz": "eng-nld.index"})],
            "damaged",
        ),
        ("freedict-eng-nld", [tarred({"eng-nld.index": bytes(range(256))})[:-90]], "damaged"),
        ("en_core_web_sm", [zipped({"other/config.cfg": ""})], "damaged"),
    ],
    ids=["half is there", "page", "page as archive", "link", "cut short", "other wheel"],
)
def test_a_bad_download_leaves_nothing(publisher, cache, name, files, cause):
    with pytest.raises(CopiaError, match=cause):
        finish(fetch(publisher(name, *files)))
    assert not list((cache / "language-data").iterdir())


def test_an_archive_that_unpacks_to_too_much_is_refused(publisher, cache):
    member = tarfile.TarInfo("eng-nld.index")
    member.size = LARGEST
    with pytest.raises(CopiaError, match="damaged") as refusal:
        finish(fetch(publisher("freedict-eng-nld", lzma.compress(member.tobuf()))))
    assert str(refusal.value.__cause__) == "too large"


def test_no_path_in_an_archive_leads_out_of_its_folder(publisher, tmp_path):
    archive = tarred({"../../../../eng-nld.index": b"a", f"{tmp_path}/eng-nld.dict.dz": b"b"})
    inner = "en_core_web_sm/en_core_web_sm-3.8.0"
    wheel = zipped({f"{inner}/config.cfg": "", f"{inner}/../../../../../stray": ""})
    folders = [
        finish(fetch(publisher(*each))) for each in [("freedict-eng-nld", archive), ("en_core_web_sm", wheel)]
    ]
    shutil.rmtree(tmp_path / "site")
    assert files_in(tmp_path) == sorted(name for folder in folders for name in files_in(folder))
    assert "stray" in files_in(folders[1])


def test_a_cancelled_download_leaves_nothing(publisher, cache):
    job = fetch(publisher("freedict-eng-nld", dutch_archive()))
    next(progress for progress in job if progress.done)
    job.close()
    assert not files_in(cache)


def test_no_connection_is_said_to_be_that(publisher):
    resource = publisher("hunspell-nl")
    publisher.server.shutdown()
    publisher.server.server_close()
    with pytest.raises(CopiaError, match="check the network"):
        finish(fetch(resource))
