//! The instances of a level that are near enough to be meshes. `impostor_level.rs` uses it.

use super::{impostor::FOLDER, impostor_level::Stores, impostor_placements::Placement};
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
    shown: HashMap<usize, Vec<Entity>>,
    mirrored: HashMap<AssetId<Mesh>, Handle<Mesh>>,
}

impl NearMeshes {
    pub fn new(files: &[&str], assets: &AssetServer) -> Self {
        Self { files: files.iter().map(|file| assets.load(format!("{FOLDER}/{file}"))).collect(), ..default() }
    }

    pub fn is_ready(&self, assets: &AssetServer) -> bool {
        !self.files.is_empty() && self.files.iter().all(|file| assets.is_loaded_with_dependencies(file))
    }

    pub fn count(&self) -> usize {
        self.shown.len()
    }

    pub fn show_only(
        &mut self,
        near: HashMap<usize, Placement>,
        level: Entity,
        commands: &mut Commands,
        stores: &mut Stores,
    ) {
        for (_, parts) in self.shown.extract_if(|index, _| !near.contains_key(index)) {
            parts.into_iter().for_each(|part| commands.entity(part).despawn());
        }
        for (index, placement) in near {
            if !self.shown.contains_key(&index) {
                let parts = self.parts_of(&placement, stores).into_iter();
                let spawn = |part| commands.spawn((part, NearTransform(placement.transform), ChildOf(level))).id();
                self.shown.insert(index, parts.map(spawn).collect());
            }
        }
    }

    /// Bevy does not turn the faces of a mirrored entity round, and has no tint for one, so those get copies.
    fn parts_of(
        &mut self,
        placement: &Placement,
        stores: &mut Stores,
    ) -> Vec<(Mesh3d, MeshMaterial3d<StandardMaterial>)> {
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
            let mut material =
                stores.server.load::<StandardMaterial>(format!("{}/std", part.material.as_ref()?.path()?));
            if placement.tint != [255; 3] {
                let [red, green, blue] = placement.tint;
                let mut tinted = stores.materials.get(&material)?.clone();
                let color =
                    tinted.base_color.to_linear().to_vec4() * Color::srgb_u8(red, green, blue).to_linear().to_vec4();
                tinted.base_color = LinearRgba::from_vec4(color).into();
                material = stores.materials.add(tinted);
            }
            Some((Mesh3d(mesh), MeshMaterial3d(material)))
        });
        parts.collect()
    }
}
