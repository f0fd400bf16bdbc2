"""Games that people played: from results sheets and logs to who wins, and how sure that is."""
