"""The tables, format by format, and which of their rows belong to a child."""

# MIGRATIONS[n] takes a file from format n to n + 1. Never edit one that has been released: append.
MIGRATIONS = [
    """
    CREATE TABLE children (id INTEGER PRIMARY KEY, name TEXT NOT NULL, roster_name TEXT);
    CREATE TABLE live (match INTEGER PRIMARY KEY, state BLOB NOT NULL);
    CREATE TABLE lesson (id INTEGER PRIMARY KEY CHECK (id = 1), state BLOB NOT NULL);
    -- With the steps, `dealt` is the whole record of a match.
    CREATE TABLE matches (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL, rules BLOB NOT NULL, prepared INTEGER NOT NULL,
        dealt BLOB NOT NULL, began_at REAL NOT NULL, first_step INTEGER NOT NULL,
        has_gaps INTEGER NOT NULL DEFAULT 0, ended_at REAL, last_step INTEGER, result BLOB
    );
    CREATE TABLE seats (
        match INTEGER NOT NULL, seat INTEGER NOT NULL, child INTEGER, name TEXT, PRIMARY KEY (match, seat)
    ) WITHOUT ROWID;
    -- Only ever appended to, and with no index, so a round costs one page write at most.
    -- A match's rows lie between its first_step and last_step.
    CREATE TABLE steps (id INTEGER PRIMARY KEY, match INTEGER NOT NULL, events BLOB NOT NULL);
    CREATE TABLE answers (
        child INTEGER NOT NULL, match INTEGER NOT NULL, at REAL NOT NULL, game TEXT NOT NULL,
        kind TEXT NOT NULL, topic TEXT NOT NULL, fact TEXT NOT NULL, small INTEGER, large INTEGER,
        cards BLOB NOT NULL, given BLOB NOT NULL, hints INTEGER NOT NULL, helped INTEGER NOT NULL,
        first_right INTEGER NOT NULL, seconds REAL
    );
    """,
    """
    -- AUTOINCREMENT remembers the highest id, so that a forgotten child's is never used again.
    ALTER TABLE children RENAME TO old_children;
    CREATE TABLE children (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, roster_name TEXT, animal TEXT,
        class_id INTEGER, habits BLOB NOT NULL DEFAULT '{}'
    );
    INSERT INTO children (id, name, roster_name) SELECT id, name, roster_name FROM old_children;
    DROP TABLE old_children;

    -- A learner names the last answer that it took in, and VACUUM may renumber rows that have no id.
    ALTER TABLE answers RENAME TO old_answers;
    CREATE TABLE answers (
        id INTEGER PRIMARY KEY,
        child INTEGER NOT NULL, match INTEGER NOT NULL, at REAL NOT NULL, game TEXT NOT NULL,
        kind TEXT NOT NULL, topic TEXT NOT NULL, fact TEXT NOT NULL, small INTEGER, large INTEGER,
        cards BLOB NOT NULL, given BLOB NOT NULL, hints INTEGER NOT NULL, helped INTEGER NOT NULL,
        first_right INTEGER NOT NULL, seconds REAL
    );
    INSERT INTO answers SELECT rowid, * FROM old_answers;
    DROP TABLE old_answers;
    CREATE INDEX answers_by_child ON answers (child);
    -- What a child knew after that answer. It can always be built again.
    CREATE TABLE learners (
        child INTEGER PRIMARY KEY, version INTEGER NOT NULL, last_answer INTEGER NOT NULL, state BLOB NOT NULL
    );

    -- 'class', 'cup', or null for open play.
    ALTER TABLE matches ADD part_of TEXT;
    UPDATE matches SET part_of = 'class'
    WHERE id IN (SELECT match FROM seats JOIN children ON children.id = child WHERE roster_name NOTNULL);

    CREATE TABLE classes (id INTEGER PRIMARY KEY, state BLOB NOT NULL);
    INSERT INTO classes SELECT 0, state FROM lesson;
    DROP TABLE lesson;
    CREATE TABLE school (id INTEGER PRIMARY KEY CHECK (id = 1), state BLOB NOT NULL);
    CREATE TABLE cups (id INTEGER PRIMARY KEY, state BLOB NOT NULL);
    """,
]

# Every table with a `child` column, and what `forget` does there. Joining two records follows this too.
BELONGS_TO_CHILD = {
    "answers": "DELETE FROM answers",
    "seats": "UPDATE seats SET child = NULL, name = NULL",
    "learners": "DELETE FROM learners",
}
# Of those, the ones that are worked out from the others, and so are dropped whenever answers change hands.
DERIVED = ("learners",)
