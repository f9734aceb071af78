"""The use cases behind commands and buttons. Each checks rights, loads, resolves and journals."""
