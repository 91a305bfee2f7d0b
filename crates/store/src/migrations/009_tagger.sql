-- Forms have a new layout, and there are new learners. What imitations have proven stays.
INSERT OR REPLACE INTO settings SELECT 'must_relearn', 'yes' WHERE EXISTS (SELECT 1 FROM fits);
