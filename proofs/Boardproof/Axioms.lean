import Boardproof.CheckerStatement
import Boardproof.Examples.Flood
import Boardproof.Examples.Snakes
import Boardproof.Reader.Records
import Boardproof.Spec.Solver
import Boardproof.Statements
import Boardproof.Theorems.FloodDetours

/-! Fails the build if anything in the project rests on more than Lean's three standard axioms. -/

-- The names that the docs and the Rust comments cite.
run_cmd checkAxioms [``Flood.min_seconds_returns, ``audit_sound, ``answer_exists_unique,
  ``Snakes.check_sound, ``Snakes.square_cell_bijection, ``Snakes.consecutive_squares_adjacent,
  ``Snakes.first_landing_suffices, ``Snakes.furthest_plain_suffices, ``Snakes.shortcuts_combine,
  ``Snakes.self_loop_is_plain,
  ``Flood.check_sound, ``Flood.flooded_iff_distance, ``Flood.earlier_is_never_worse,
  ``Flood.waiting_never_helps, ``Flood.water_in_start_changes_nothing, ``Flood.first_come_claims,
  ``Flood.last_cell_decides, ``Flood.surrounded_is_final, ``Flood.detours_order_arrivals]
