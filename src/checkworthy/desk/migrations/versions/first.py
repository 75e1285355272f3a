"""The first schema. It is spelt out, so that later changes to `schema.py` cannot change it."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "1", None

Key = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "claims",
        sa.Column("key", Key, primary_key=True, autoincrement=False),
        sa.Column("id", sa.Text, nullable=False, unique=True),
        sa.Column("rank", Key, nullable=False),
        sa.Column("times_said", sa.Integer, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("first_said", sa.Text, nullable=False),
        sa.Column("last_said", sa.Text, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("decision", sa.Text),
        sa.Column("assignee", sa.Text),
        sa.Column("note", sa.Text),
        sa.Column("rating", sa.Text),
        sa.Column("link", sa.Text),
        sa.Column("decided_by", sa.Text),
        sa.Column("decided_at", sa.Text),
    )
    op.create_index("claims_by_assignee", "claims", ["assignee"])
    op.create_index("claims_by_decision", "claims", ["decision"])
    op.create_index("claims_by_status", "claims", ["status"])
    op.create_index("claims_by_times_said", "claims", [sa.text("times_said DESC"), "rank"])
    op.create_table(
        "desk_state",
        sa.Column("key", Key, primary_key=True, autoincrement=False),
        sa.Column("last_key", Key, nullable=False),
        sa.Column("last_event", Key, nullable=False),
        sa.Column("vectors_dropped", Key, nullable=False),
        sa.Column("forgotten", Key, nullable=False),
        sa.Column("scrubbed", Key, nullable=False),
        sa.Column("languages", sa.JSON, nullable=False),
    )
    op.create_table(
        "events",
        sa.Column("id", Key, primary_key=True, autoincrement=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("about", sa.JSON, nullable=False),
    )
    op.create_table(
        "members",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("key_digest", sa.Text, unique=True),
        sa.Column("invited_at", sa.Text, nullable=False),
    )
    op.create_table(
        "transcripts",
        sa.Column("key", Key, primary_key=True, autoincrement=False),
        sa.Column("id", sa.Text, nullable=False, unique=True),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("date", sa.Text, nullable=False),
        sa.Column("model", sa.Text, nullable=False),
        sa.Column("added_at", sa.Text, nullable=False),
        sa.Column("source", sa.Text),
        sa.Column("language", sa.Text),
        sa.Column("notice", sa.Text),
        sa.Column("added_by", sa.Text),
        sa.Column("words_digest", sa.Text, index=True),
        sa.Column("file_digest", sa.Text, index=True),
        sa.Column("threshold", sa.Double, nullable=False),
        sa.Column("posts", sa.Boolean, nullable=False),
        sa.Column("live", sa.Boolean, nullable=False),
        sa.Column("sentence_count", sa.Integer, nullable=False),
        sa.Column("feed", sa.Text, unique=True),
        sa.Column("reading", sa.JSON),
        sa.Column("next_piece", sa.Integer),
    )
    op.create_index("transcripts_by_date", "transcripts", ["date", "key"])
    op.create_table(
        "watches",
        sa.Column("key", Key, primary_key=True, autoincrement=False),
        sa.Column("id", sa.Text, nullable=False, unique=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("member", sa.Text),
        sa.Column("search", sa.Text),
        sa.Column("speakers", sa.JSON, nullable=False),
        sa.Column("kinds", sa.JSON, nullable=False),
    )
    op.create_table(
        "alerts",
        sa.Column("key", Key, primary_key=True, autoincrement=False),
        sa.Column("transcript_key", Key, sa.ForeignKey("transcripts.key", ondelete="CASCADE"), nullable=False),
        sa.Column("watch_key", Key, sa.ForeignKey("watches.key", ondelete="CASCADE")),
        sa.Column("ranks", sa.JSON, nullable=False),
        sa.Column("made_at", sa.Double, nullable=False),
        sa.Column("due_at", sa.Double, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
    )
    op.create_table(
        "changes",
        sa.Column("key", Key, primary_key=True, autoincrement=False),
        sa.Column("claim_key", Key, sa.ForeignKey("claims.key", ondelete="CASCADE"), nullable=False, index=True),
        sa.Column("field", sa.Text, nullable=False),
        sa.Column("at", sa.Text, nullable=False),
        sa.Column("value", sa.Text),
        sa.Column("member", sa.Text),
        sa.Column("disputed", sa.Boolean, nullable=False),
    )
    op.create_table(
        "former_ids",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("claim_key", Key, sa.ForeignKey("claims.key", ondelete="CASCADE"), nullable=False, index=True),
    )
    op.create_table(
        "pieces",
        sa.Column("transcript_key", Key, sa.ForeignKey("transcripts.key", ondelete="CASCADE"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("silences", sa.Integer, nullable=False),
    )
    op.create_table(
        "sentences",
        sa.Column("key", Key, primary_key=True, autoincrement=False),
        sa.Column("transcript_key", Key, sa.ForeignKey("transcripts.key", ondelete="CASCADE"), nullable=False),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("speaker", sa.Text),
        sa.Column("kind", sa.Text),
        sa.Column("language", sa.Text),
        sa.Column("model", sa.Text),
        sa.Column("start_time", sa.Double),
        sa.Column("end_time", sa.Double),
        sa.Column("score", sa.Double, nullable=False),
        sa.Column("priority", sa.Double, nullable=False),
        sa.Column("flagged", sa.Boolean, nullable=False),
        sa.Column("speaker_corrected", sa.Boolean, nullable=False),
        sa.Column("needs_context", sa.Boolean),
        sa.Column("cells", sa.JSON),
    )
    op.create_index("sentences_in_order", "sentences", ["transcript_key", "position"], unique=True)
    op.create_table(
        "similar_claims",
        sa.Column("claim_key", Key, sa.ForeignKey("claims.key", ondelete="CASCADE"), primary_key=True),
        sa.Column("other_key", Key, sa.ForeignKey("claims.key", ondelete="CASCADE"), primary_key=True, index=True),
    )
    op.create_table(
        "speakers",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column(
            "transcript_key", Key, sa.ForeignKey("transcripts.key", ondelete="CASCADE"), primary_key=True, index=True
        ),
    )
    op.create_table(
        "vectors",
        sa.Column("key", Key, primary_key=True, autoincrement=False),
        sa.Column(
            "transcript_key", Key, sa.ForeignKey("transcripts.key", ondelete="CASCADE"), nullable=False, index=True
        ),
        sa.Column("english", sa.Boolean, nullable=False),
        sa.Column("judge", sa.Text),
        sa.Column("sentence_keys", sa.LargeBinary, nullable=False),
        sa.Column("numbers", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "mentions",
        sa.Column("rank", Key, primary_key=True, autoincrement=False),
        sa.Column("sentence_key", Key, sa.ForeignKey("sentences.key", ondelete="CASCADE"), nullable=False, unique=True),
        sa.Column("claim_key", Key, sa.ForeignKey("claims.key"), nullable=False),
        sa.Column("transcript_key", Key, nullable=False),
        sa.Column("date", sa.Text, nullable=False),
        sa.Column("speaker", sa.Text),
        sa.Column("kind", sa.Text),
        sa.Column("leads", sa.Boolean, nullable=False),
    )
    op.create_index("mentions_by_claim", "mentions", ["claim_key", "rank"])
    op.create_index("mentions_by_date", "mentions", ["date", "claim_key"])
    op.create_index("mentions_by_speaker", "mentions", ["speaker", "rank"])
    op.create_index("mentions_by_transcript", "mentions", ["transcript_key", "rank"])
    op.create_table(
        "unseen_hits",
        sa.Column("watch_key", Key, sa.ForeignKey("watches.key", ondelete="CASCADE"), primary_key=True),
        sa.Column("rank", Key, sa.ForeignKey("mentions.rank", ondelete="CASCADE"), primary_key=True, index=True),
    )
    op.execute("INSERT INTO desk_state VALUES (1, 0, 0, 0, 0, 0, '[]')")
    if op.get_bind().dialect.name == "sqlite":
        op.execute("CREATE VIRTUAL TABLE words USING fts5(terms, tokenize=ascii, columnsize=0)")
        return
    op.execute("CREATE TABLE words (rowid bigint PRIMARY KEY, terms tsvector NOT NULL)")
    op.execute("CREATE INDEX words_by_term ON words USING gin (terms) WITH (gin_pending_list_limit = 256)")
    # The planner's statistics would keep samples of these, where forgetting cannot reach them.
    private = {
        "sentences": ("text", "speaker"),
        "pieces": ("text",),
        "transcripts": ("title", "source", "notice"),
        "claims": ("note",),
        "changes": ("value",),
    }
    for table, columns in private.items():
        for column in columns:
            op.execute(f"ALTER TABLE {table} ALTER COLUMN {column} SET STATISTICS 0")
