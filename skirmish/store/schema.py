"""The store's tables. A store of version N has had the first N migrations."""

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        # AUTOINCREMENT: a writer that holds a removed row's id must never find another's.
        """CREATE TABLE warbands (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            key TEXT NOT NULL UNIQUE,
            revision INTEGER NOT NULL
        )""",
        """CREATE TABLE pages (
            warband INTEGER NOT NULL REFERENCES warbands ON DELETE CASCADE,
            number INTEGER NOT NULL,
            departed BLOB,
            page BLOB NOT NULL,
            PRIMARY KEY (warband, number)
        )""",
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            key TEXT NOT NULL UNIQUE,
            name TEXT NOT NULL,
            revision INTEGER NOT NULL,
            saved_at REAL NOT NULL,
            finished INTEGER NOT NULL,
            warband INTEGER REFERENCES warbands ON DELETE SET NULL,
            page INTEGER,
            card BLOB NOT NULL,
            aftermath BLOB,
            setup BLOB NOT NULL
        )""",
        "CREATE UNIQUE INDEX one_adventure_at_a_time ON games (warband) WHERE NOT finished",
        """CREATE TABLE maps (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            digest TEXT NOT NULL,
            areas BLOB NOT NULL,
            PRIMARY KEY (game, digest)
        )""",
        """CREATE TABLE chapters (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            number INTEGER NOT NULL,
            map TEXT NOT NULL,
            chapter BLOB NOT NULL,
            PRIMARY KEY (game, number)
        )""",
    ),
)
