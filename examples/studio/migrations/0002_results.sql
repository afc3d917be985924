-- A result may be handed over twice. This key is what keeps it once.
CREATE TABLE results (
  id TEXT NOT NULL,
  player TEXT NOT NULL,
  place INTEGER NOT NULL,
  score INTEGER NOT NULL,
  at INTEGER NOT NULL,
  PRIMARY KEY (id, player)
);

-- D1 bills each row that it reads, so the leaderboard is kept ready and not summed for each visitor.
ALTER TABLE accounts ADD COLUMN matches INTEGER NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD COLUMN wins INTEGER NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD COLUMN fireflies INTEGER NOT NULL DEFAULT 0;
CREATE INDEX leaders ON accounts (fireflies DESC, wins DESC) WHERE matches > 0;

-- It does not run for a repeat, which is never inserted.
CREATE TRIGGER count_result AFTER INSERT ON results
BEGIN
  UPDATE accounts
  SET matches = matches + 1, wins = wins + (NEW.place = 1), fireflies = fireflies + NEW.score
  WHERE id = NEW.player;
END;
