"""What the kinds with nodes, groups and edges share: models, terse forms and references."""
