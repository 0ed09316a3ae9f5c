import Boardproof.Theorems.FloodSound

/-! Known answers, proved of the specification. Each proof is a certificate that the kernel checks. -/

namespace Flood.Examples

def grid (rows : List String) : Grid :=
  (rows.map fun row => (row.toList.filterMap Tile.ofChar?).toArray).toArray

def times (rows : List (List Int)) : Times :=
  (rows.map fun row => (row.map Int.toNat?).toArray).toArray

theorem certified {g : Grid} {answer : Int} (route : List Cell) (labels flood : List (List Int))
    (h : check ⟨g, answer, some ⟨route, times labels, times flood⟩⟩ = .holds := by decide +kernel) :
    Answer g answer :=
  (check_sound _ h).2

theorem leetcode_1 : Answer (grid ["D.*", "...", ".S."]) 3 :=
  certified [(2, 1), (1, 1), (1, 0), (0, 0)]
    [[3, -1, -1], [2, 1, -1], [1, 0, 1]]
    [[-1, 1, 0], [3, 2, 1], [4, 3, 2]]

theorem leetcode_2 : Answer (grid ["DX*", "...", "..S"]) (-1) :=
  certified []
    [[-1, -1, -1], [-1, -1, -1], [2, 1, 0]]
    [[-1, -1, 0], [3, 2, 1], [4, 3, 2]]

theorem leetcode_3 : Answer (grid ["D...*.", ".X.X..", "....S."]) 6 :=
  certified [(2, 4), (2, 3), (2, 2), (2, 1), (2, 0), (1, 0), (0, 0)]
    [[6, -1, -1, -1, -1, -1], [5, -1, -1, -1, -1, -1], [4, 3, 2, 1, 0, 1]]
    [[-1, 3, 2, 1, 0, 1], [7, -1, 3, -1, 1, 2], [6, 5, 4, 3, 2, 3]]

theorem destination_is_a_dam : Answer (grid ["SX*", "..D"]) 3 :=
  certified [(0, 0), (1, 0), (1, 1), (1, 2)]
    [[0, -1, -1], [1, 2, 3]]
    [[-1, -1, 0], [-1, -1, -1]]

theorem tie_goes_to_water : Answer (grid ["S.D", ".*."]) (-1) :=
  certified []
    [[0, -1, -1], [-1, -1, -1]]
    [[2, 1, -1], [1, 0, 1]]

theorem leaving_as_it_floods_is_safe : Answer (grid ["SD", "*."]) 1 :=
  certified [(0, 0), (0, 1)]
    [[0, 1], [-1, -1]]
    [[1, -1], [0, 1]]

theorem no_water : Answer (grid ["S.", ".D"]) 2 :=
  certified [(0, 0), (1, 0), (1, 1)]
    [[0, 1], [1, 2]]
    [[-1, -1], [-1, -1]]

theorem water_behind_the_destination : Answer (grid ["*D.S"]) 2 :=
  certified [(0, 3), (0, 2), (0, 1)]
    [[-1, 2, 1, 0]]
    [[0, -1, -1, -1]]

end Flood.Examples
