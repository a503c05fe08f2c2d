"""The joint vocabulary of a model trained from scratch."""

import io

from workbench.errors import CopiaError
from workbench.training.lesson import Lesson

_MOST_SENTENCES = 2_000_000  # SentencePiece holds them all in memory


def joint_vocabulary(lesson: Lesson) -> bytes:
    """A SentencePiece unigram model of both sides of the training pairs, the same for the same lesson.

    It has fewer pieces than asked where the text cannot fill them. A tag is one piece, after a lone "▁".
    """
    import sentencepiece

    sentences = [side for pair in lesson.train for side in (pair.source, pair.target)]
    model = io.BytesIO()
    try:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(sentences[:: len(sentences) // _MOST_SENTENCES | 1]),
            model_writer=model,
            model_type="unigram",
            vocab_size=lesson.settings.vocabulary_size,
            hard_vocab_limit=False,
            character_coverage=1.0,
            user_defined_symbols=sorted({pair.tag for pair in lesson.train} - {""}),
            num_threads=1,  # the pieces vary with their number
            minloglevel=2,
        )
    except RuntimeError as error:
        raise CopiaError(
            f"A vocabulary of {lesson.settings.vocabulary_size:,} pieces cannot be made from this text; "
            "give more text, or a larger --vocabulary-size."
        ) from error
    return model.getvalue()
