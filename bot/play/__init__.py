"""Use cases, a module per subject. Each checks rights, loads, resolves and journals."""
