//! All that a level needs, as one module that stays beside its files. `impostor_level.rs` shows its use.

#[path = "impostor.rs"]
mod impostor;
#[path = "impostor_level.rs"]
mod impostor_level;
#[path = "impostor_mesh.rs"]
pub mod impostor_mesh;
#[path = "impostor_near.rs"]
mod impostor_near;
#[path = "impostor_pack.rs"]
mod impostor_pack;
#[path = "impostor_placements.rs"]
mod impostor_placements;

pub use {impostor::*, impostor_level::*, impostor_pack::*};
