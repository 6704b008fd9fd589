"""From captions and worlds to facts, and through clingo to circuits and verdicts."""
