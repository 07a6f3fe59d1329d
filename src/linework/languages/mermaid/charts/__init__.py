"""The readers of Mermaid's charts. Each fills `draft.fields` with its kind's long form."""
