// The database's version is the number of these steps that it has had. A released one never
// changes.
#pragma once

#include <array>

namespace amazons::host {

inline constexpr std::array kMigrations{R"(
  CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
  CREATE TABLE organiser_keys (hash TEXT PRIMARY KEY);

  -- The student and the student_id are as a gradebook has them. A removed member has no key.
  CREATE TABLE members (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, pseudonym TEXT NOT NULL UNIQUE,
    student TEXT NOT NULL, student_id TEXT NOT NULL UNIQUE, key_hash TEXT UNIQUE,
    last_playing INTEGER);

  -- What is rated: a member's files under their digest, or a rung under its name.
  CREATE TABLE bots (
    id INTEGER PRIMARY KEY AUTOINCREMENT, member INTEGER REFERENCES members, identity TEXT NOT NULL,
    entry TEXT, wants_review INTEGER NOT NULL DEFAULT 0, games_reviewed INTEGER NOT NULL DEFAULT 0,
    weak_spots TEXT, UNIQUE (member, identity));
  CREATE INDEX bots_by_identity ON bots (identity);

  CREATE TABLE versions (
    id INTEGER PRIMARY KEY AUTOINCREMENT, member INTEGER NOT NULL REFERENCES members,
    file TEXT NOT NULL, uploaded INTEGER NOT NULL, state TEXT NOT NULL DEFAULT 'waiting',
    bot INTEGER REFERENCES bots, problem TEXT, notes TEXT, is_withdrawn INTEGER NOT NULL DEFAULT 0,
    retry INTEGER NOT NULL DEFAULT 0, trial_ms INTEGER NOT NULL DEFAULT 0,
    bytes INTEGER NOT NULL, content TEXT NOT NULL);
  CREATE INDEX versions_by_member ON versions (member);
  CREATE INDEX versions_by_bot ON versions (bot);
  CREATE INDEX waiting_versions ON versions (id) WHERE state = 'waiting';
  CREATE UNIQUE INDEX playing_versions ON versions (member) WHERE state = 'playing';

  -- A batch is a run. Its journal has the games, and the next two tables follow from that.
  CREATE TABLE batches (
    id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, is_done INTEGER NOT NULL DEFAULT 0);
  CREATE INDEX open_batches ON batches (id) WHERE NOT is_done;
  CREATE TABLE games (
    id INTEGER PRIMARY KEY, batch INTEGER NOT NULL REFERENCES batches, number INTEGER NOT NULL,
    white INTEGER NOT NULL REFERENCES bots, black INTEGER NOT NULL REFERENCES bots,
    winner TEXT NOT NULL, reason TEXT NOT NULL, moves INTEGER NOT NULL, digest TEXT NOT NULL,
    journal TEXT NOT NULL, position INTEGER NOT NULL, played INTEGER NOT NULL, UNIQUE (batch, number));
  CREATE INDEX games_by_white ON games (white, black, digest);
  CREATE INDEX games_by_black ON games (black);
  CREATE INDEX games_by_time ON games (played);
  CREATE TABLE meetings (
    white INTEGER NOT NULL, black INTEGER NOT NULL, white_wins INTEGER NOT NULL,
    black_wins INTEGER NOT NULL, distinct_games INTEGER NOT NULL, PRIMARY KEY (white, black)
  ) WITHOUT ROWID;

  CREATE TABLE challenges (
    id INTEGER PRIMARY KEY, member INTEGER NOT NULL REFERENCES members,
    bot INTEGER NOT NULL REFERENCES bots, opponent INTEGER NOT NULL REFERENCES bots,
    asked INTEGER NOT NULL, batch INTEGER REFERENCES batches);
  CREATE INDEX challenges_by_member ON challenges (member);
  CREATE INDEX waiting_challenges ON challenges (id) WHERE batch ISNULL;

  -- Games in person. Their records are in the library.
  CREATE TABLE tables (
    id TEXT PRIMARY KEY, member INTEGER NOT NULL REFERENCES members,
    opponent INTEGER REFERENCES members, begun INTEGER NOT NULL, holds_bot INTEGER NOT NULL);
  CREATE INDEX tables_by_member ON tables (member);
  CREATE INDEX tables_by_opponent ON tables (opponent);
  CREATE INDEX tables_with_bots ON tables (member) WHERE holds_bot;
)"};

}  // namespace amazons::host
