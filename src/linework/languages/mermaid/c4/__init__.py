"""Mermaid's C4 diagrams: `macros` reads `C4Context` and its kin, `beta` reads `c4-beta`."""
