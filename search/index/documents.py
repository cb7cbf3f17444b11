"""What the index holds of a message."""

from tantivy import Document, SchemaBuilder, TextAnalyzerBuilder, Tokenizer

from chat.history.record import Record
from search.text import normal, searched_text
from search.traits import TRAITS

# Raised with any change to a document, to `normal` or to the traits: the index is then rebuilt.
VERSION = 2
WEEK_MS = 7 * 86_400_000
SEQS_IN_A_CHAT = 2**36

TRIGRAMS = TextAnalyzerBuilder(Tokenizer.ngram(3, 3)).build()
SCHEMA = (
    SchemaBuilder()
    .add_text_field("trigrams", tokenizer_name="trigrams", index_option="basic")
    # Its chat, author, week and traits.
    .add_text_field("labels", tokenizer_name="whitespace", index_option="basic")
    .add_integer_field("place", fast=True)
    .add_integer_field("time", fast=True)
    .add_integer_field("sent", fast=True)
    .build()
)


def place_of(chat_id: int, seq: int) -> int:
    return chat_id * SEQS_IN_A_CHAT + seq


def document_of(chat_id: int, seq: int, record: Record) -> Document:
    labels = [f"chat:{chat_id}", f"author:{record.author_id}", f"week:{record.time // WEEK_MS}"]
    labels += [trait for trait, has in TRAITS.items() if has(record.body)]
    document = Document()
    # With two spaces at the end, every letter starts a trigram.
    document.add_text("trigrams", " ".join([*normal(searched_text(record.body)).split(), " "]))
    document.add_text("labels", " ".join(labels))
    document.add_integer("place", place_of(chat_id, seq))
    document.add_integer("time", record.time)
    document.add_integer("sent", record.sent_at)
    return document
