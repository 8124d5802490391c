"""Rules, and builders of rules, that games share."""
