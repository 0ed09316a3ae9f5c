import Boardproof.Guards
import Boardproof.Theorems.AuditSound

/-!
What `proofs/check FILE` builds before it believes the checker. It needs no Rust. The fingerprint
covers the rules, the checker and the reader.
-/

run_cmd checkStatements [(``audit_sound, 4215613954035667990)]

run_cmd checkAxioms [``audit_sound]
