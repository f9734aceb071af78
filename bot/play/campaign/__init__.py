"""A campaign as a whole: its settings, house rules, history, export and members' data."""
