# The schema is version 0.4 of mathlib-initiative/formalization.yaml.
version: "v0.4"

project:
  name: "Innovation: lower bounds on hallucination, proved in Lean"
  authors: ["The Innovation project"]
  license: "Apache-2.0"

sources:
  - title: "Innovation: An Almost Characterization of Hallucination"
    authors: ["Nishant P. Das", "Piyush Srivastava"]
    id: "arXiv:2605.26808"
    type: "article"
    relationship: "formalizes"
    author_endorsement: "not-contacted"
  - title: "Calibrated Language Models Must Hallucinate"
    authors: ["Adam Tauman Kalai", "Santosh S. Vempala"]
    id: "arXiv:2311.14648"
    type: "article"
    location: "Theorem 1 and two of its corollaries"
    relationship: "independently-proves"
    author_endorsement: "not-contacted"
  - title: "Evaluating large language models for accuracy incentivizes hallucinations"
    authors: ["Adam Tauman Kalai", "Ofir Nachum", "Santosh S. Vempala", "Edwin Zhang"]
    id: "doi:10.1038/s41586-026-10549-w"
    type: "article"
    location: "Supplementary Information; the main text's statements follow arXiv:2509.04664"
    relationship: "formalizes"
    author_endorsement: "not-contacted"

automation:
  methods:
    - method: "autonomous"
  notes: "A language model wrote the statements and the proofs. Lean's kernel checks the proofs."

status:
  scope: "The three sources' bounds on hallucination, sharper forms of them, their tightness, and a few corrections of detail."
  sorry_count: 0
  sorry_in_definitions: 0
  axioms: ["propext", "Classical.choice", "Quot.sound"]

fidelity:
  divergences: "`innovation show ID` lists each result's departures from its source, with the reasons; docs/trust.md has those that all share."

review:
  status: "self-assessed"
  notes: "No person has compared the Lean statements with the papers. `innovation site` sets them side by side."

alignment:
  catalogue: "pybridge/catalogue/catalogue.json"
  locked_statements: "statements.lock"
