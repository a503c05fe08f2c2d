"""The project format, as the steps that build it. Append only: a step that has shipped never changes."""

from sqlite_utils import Database, Migrations

APPLICATION_ID = int.from_bytes(b"COPI")

migrations = Migrations("copia")


@migrations()
def books_candidates_and_renderings(db: Database) -> None:
    db.executescript(
        f"""
        pragma application_id = {APPLICATION_ID};
        create table runs (
            id integer primary key, rendering text not null, started text not null, version text not null,
            model text not null, revision text not null, search text not null, candidates integer not null,
            seed integer not null, method text not null, target text not null
        );
        create table book (
            title text not null, author text not null,
            source_language text not null, target_language text not null,
            run integer references runs
        );
        create table original (name text not null, data blob not null);
        create table asides (id integer primary key, label text not null, text text not null);
        create table chapters (id integer primary key, title text not null);
        create table paragraphs (
            id integer primary key, chapter integer not null references chapters,
            kind text not null, level integer not null, origin text not null
        );
        create table segments (
            id integer primary key autoincrement, paragraph integer not null references paragraphs,
            position integer not null, text text not null, marks text not null, gap text not null
        );
        create index segments_in_order on segments (paragraph, position);
        create table candidates (
            run integer not null references runs, segment integer not null references segments,
            rank integer not null, text text not null, marks text not null,
            score real not null, pieces integer not null, flags text not null,
            primary key (segment, run, rank)
        ) without rowid;
        create table texts (
            rendering text not null, segment integer not null references segments,
            text text not null, marks text not null,
            run integer references runs, pinned integer not null default 0,
            primary key (rendering, segment)
        ) without rowid;
        """
    )


@migrations()
def identity_and_the_books_folder(db: Database) -> None:
    db.executescript(
        """
        alter table book add column identity text not null default '';
        update book set identity = hex(randomblob(16));
        alter table original add column folder text not null default '';
        """
    )


@migrations()
def drafts_alignments_and_glossary(db: Database) -> None:
    db.executescript(
        """
        alter table texts add column confirmed integer not null default 0;
        create table history (
            id integer primary key, segment integer not null references segments,
            text text not null, marks text not null, saved text not null, cause text not null
        );
        create index history_by_segment on history (segment);
        create table notes (segment integer primary key references segments, text text not null);
        create table sentences (
            rendering text not null, id integer not null,
            text text not null, marks text not null, gap text not null,
            primary key (rendering, id)
        ) without rowid;
        create table links (
            rendering text not null, position integer not null,
            segments text not null, sentences text not null, confidence real not null,
            primary key (rendering, position)
        ) without rowid;
        create table terms (source text primary key, target text not null, note text not null);
        create table memory (
            id integer primary key, source text not null, target text not null, file text not null,
            unique (source, target)
        );
        """
    )


@migrations()
def split_and_merged_segments(db: Database) -> None:
    db.executescript(
        """
        alter table segments add column retired integer not null default 0;
        alter table segments add column parents text not null default '[]';
        create index retired_segments on segments (id) where retired;
        """
    )


@migrations()
def forms_of_address(db: Database) -> None:
    db.executescript(
        """
        create table addresses (
            scope text not null, id integer not null, form text not null, primary key (scope, id)
        ) without rowid;
        create table addresses_asked (
            run integer not null references runs, segment integer not null references segments,
            form text not null, primary key (run, segment, form)
        ) without rowid;
        """
    )


@migrations()
def human_studies(db: Database) -> None:
    db.executescript(
        """
        create table studies (
            id text primary key, position integer not null, made text not null,
            plan text not null, pool integer not null
        );
        create table study_items (
            study text not null references studies, item integer not null, segments text not null,
            source text not null, reference text not null, versions text not null,
            primary key (study, item)
        );
        create table study_raters (
            study text not null references studies, name text not null,
            position integer not null, role text not null, primary key (study, name)
        );
        create table study_answers (
            study text not null, rater text not null, item integer not null, text text not null,
            rating integer check (rating between 1 and 7), paraphrase text not null, verdict text,
            saved text not null,
            primary key (study, rater, item, text),
            foreign key (study, rater) references study_raters,
            foreign key (study, item) references study_items
        );
        """
    )


@migrations()
def style_notes(db: Database) -> None:
    db.execute("alter table runs add column style text not null default ''")
