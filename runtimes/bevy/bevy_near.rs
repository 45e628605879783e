//! The instances of a level that are near enough to be meshes. `impostor_level.rs` uses it.

use super::{
    impostor::{FOLDER, NearMesh},
    impostor_level::{ImpostorLevel, Stores},
    impostor_mesh::Outfit,
    impostor_placements::Placement,
};
use bevy::{math::Affine3A, platform::collections::HashMap, prelude::*};

/// Within its level. A `Transform` could not shear.
#[derive(Component)]
pub struct NearTransform(Affine3A);

pub fn place_near_meshes(
    mut parts: Query<(&NearTransform, &ChildOf, &mut GlobalTransform)>,
    levels: Query<&GlobalTransform, Without<NearTransform>>,
) {
    for (NearTransform(own), level, mut to_world) in &mut parts {
        if let Ok(level) = levels.get(level.parent()) {
            to_world.set_if_neq((level.affine() * *own).into());
        }
    }
}

#[derive(Default)]
pub struct NearMeshes {
    /// By asset.
    files: Vec<Handle<Gltf>>,
    looks: Vec<NearMesh>,
    /// By instance: its value for the hooks, and its parts.
    shown: HashMap<usize, (f32, Vec<Entity>)>,
    mirrored: HashMap<AssetId<Mesh>, Handle<Mesh>>,
}

impl NearMeshes {
    pub fn new(level: &ImpostorLevel, assets: &AssetServer) -> Self {
        let files = level.near_meshes.iter().map(|file| assets.load(format!("{FOLDER}/{file}"))).collect();
        let looks = level.pack.assets.iter().map(|(name, ..)| level.pack.near_mesh(name)).collect();
        Self { files, looks, ..default() }
    }

    pub fn is_ready(&self, assets: &AssetServer) -> bool {
        !self.files.is_empty() && self.files.iter().all(|file| assets.is_loaded_with_dependencies(file))
    }

    pub fn count(&self) -> usize {
        self.shown.len()
    }

    pub fn show_only(
        &mut self,
        near: HashMap<usize, (Placement, f32)>,
        cull_margin: f32,
        level: Entity,
        commands: &mut Commands,
        stores: &mut Stores,
    ) {
        for (_, (_, parts)) in
            self.shown.extract_if(|index, (value, _)| near.get(index).is_none_or(|now| now.1 != *value))
        {
            parts.into_iter().for_each(|part| commands.entity(part).despawn());
        }
        for (index, (placement, value)) in near {
            if !self.shown.contains_key(&index) {
                let [red, green, blue] = placement.tint;
                let cull_margin = cull_margin / placement.transform.y_axis.length();
                let look = NearMesh {
                    value,
                    tint: Color::srgb_u8(red, green, blue),
                    cull_margin,
                    ..self.looks[placement.asset]
                };
                let parts = self.parts_of(&placement, &look, stores).into_iter();
                let spawn = |part| commands.spawn((part, NearTransform(placement.transform), ChildOf(level))).id();
                self.shown.insert(index, (value, parts.map(spawn).collect()));
            }
        }
    }

    /// Bevy does not turn the faces of a mirrored entity round, so that gets a copy of the mesh.
    fn parts_of(&mut self, placement: &Placement, look: &NearMesh, stores: &mut Stores) -> Vec<(Mesh3d, Outfit)> {
        let meshes = stores.files.get(&self.files[placement.asset]).into_iter().flat_map(|file| &file.meshes);
        let primitives = meshes.filter_map(|mesh| stores.file_meshes.get(mesh)).flat_map(|mesh| &mesh.primitives);
        let parts = primitives.filter_map(|part| {
            let mut mesh = part.mesh.clone();
            if placement.transform.matrix3.determinant() < 0.0 {
                if !self.mirrored.contains_key(&mesh.id()) {
                    let turned = stores.meshes.get(&mesh)?.clone().with_inverted_winding().ok()?;
                    self.mirrored.insert(mesh.id(), stores.meshes.add(turned));
                }
                mesh = self.mirrored[&mesh.id()].clone();
            }
            let source = stores.server.load::<StandardMaterial>(format!("{}/std", part.material.as_ref()?.path()?));
            Some((Mesh3d(mesh), stores.outfits.get(source.id(), look, Affine3A::IDENTITY)?))
        });
        parts.collect()
    }
}
