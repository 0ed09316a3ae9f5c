import Boardproof.Guards
import Boardproof.Headlines

/-! Fails the build if a headline comes to say something else, be it through the rules or a notation. -/

-- Change a fingerprint only when you mean to change what is claimed.
run_cmd checkStatements [
  (``min_rolls_correct, 12406266965508659076),
  (``min_seconds_correct, 6975730122849392992),
  (``square_to_cell_correct, 16542519609859594465),
  (``cell_to_square_correct, 9785348254394849734),
  (``board_min_rolls_correct, 5639931163663530877),
  (``grid_min_seconds_correct, 3428625149240366177),
  (``grid_from_cells_correct, 3747044596837782132),
  (``any_board_solve_correct, 18059675407840124563),
  (``snakes_route_correct, 7568577032887128186),
  (``flood_route_correct, 11909050821834061834),
  (``snakes_audit_sound, 7192854004275111898),
  (``flood_audit_sound, 10609498631412560143),
  (``snakes_audit_complete, 14121122579575115862),
  (``flood_audit_complete, 18224914996583459298)]
