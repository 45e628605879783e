//! A pack of impostors. Copy this file into your crate, beside `impostor.rs`.
//!
//! ```ignore
//! app.add_plugins(ImpostorPlugin::<ImpostorPackMaterial>::default());
//! const LEVEL: ImpostorPack = include!("../assets/impostors/level.impostor.rs");
//! commands.spawn((LEVEL.bundle(&assets), LEVEL.tag("oak", 0, Color::WHITE), transform));
//! ```

use super::impostor::{ImpostorExport, ImpostorMaterial, NearMesh, define, tag_of, value_steps};
use bevy::{
    asset::RenderAssetUsages,
    camera::visibility::VisibilityRange,
    mesh::{MeshTag, MeshVertexBufferLayoutRef},
    pbr::{ExtendedMaterial, MaterialExtension, MaterialExtensionKey, MaterialExtensionPipeline},
    prelude::*,
    render::render_resource::{
        AsBindGroup, Extent3d, RenderPipelineDescriptor, SpecializedMeshPipelineError, TextureDimension, TextureFormat,
    },
};

pub type ImpostorPackMaterial = ExtendedMaterial<ImpostorMaterial, ImpostorTable>;

#[derive(Asset, AsBindGroup, TypePath, Clone)]
pub struct ImpostorTable {
    #[texture(100, filterable = false)]
    pub table: Handle<Image>,
}

impl MaterialExtension for ImpostorTable {
    fn specialize(
        _: &MaterialExtensionPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: MaterialExtensionKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        define(descriptor, "IMPOSTOR_PACK");
        Ok(())
    }
}

/// The last row is filled up with zeros.
pub fn float_image(texels: impl Iterator<Item = [f32; 4]>, width: u32) -> Image {
    let mut bytes: Vec<u8> = texels.flatten().flat_map(f32::to_le_bytes).collect();
    let row_bytes = 16 * width as usize;
    let height = bytes.len().div_ceil(row_bytes).max(2); // Bevy takes a single row for a 1D texture.
    bytes.resize(height * row_bytes, 0);
    let size = Extent3d { width, height: height as u32, depth_or_array_layers: 1 };
    Image::new(size, TextureDimension::D2, bytes, TextureFormat::Rgba32Float, RenderAssetUsages::RENDER_WORLD)
}

/// What a pack's `NAME.impostor.rs` file holds.
pub struct ImpostorPack {
    pub shared: ImpostorExport,
    /// Each one's name, first slot, number of frames, and share of the farthest switch distance.
    pub assets: &'static [(&'static str, u32, u32, f32)],
    pub table_width: u32,
    pub table: &'static [[f32; 4]],
}

impl ImpostorPack {
    /// Clone it for each instance, whatever its asset, so that all share a material.
    pub fn bundle(&self, assets: &AssetServer) -> impl Bundle + Clone + use<> {
        let extension = ImpostorTable { table: assets.add(float_image(self.table.iter().copied(), self.table_width)) };
        self.shared.bundle_with(assets, |base| ImpostorPackMaterial { base, extension: extension.clone() })
    }

    /// Makes an instance this asset. Frames wrap round, and a tint has 64 steps.
    ///
    /// # Panics
    /// If the pack has no such asset.
    pub fn tag(&self, asset: &str, frame: u32, tint: Color) -> MeshTag {
        self.tag_with_value(asset, frame, tint, 0.0)
    }

    /// The same with a value for the hooks, from 0 to 1. It has 256 steps, or 16,384 over the pack's slots if that is less.
    pub fn tag_with_value(&self, asset: &str, frame: u32, tint: Color, value: f32) -> MeshTag {
        let [red, green, blue] = tint
            .to_linear()
            .to_f32_array_no_alpha()
            .map(|value| 63 - (63.0 * value.clamp(0.0, 1.0).sqrt()).round() as u32);
        let (_, first, frames, _) = self.entry(asset);
        let slots = (self.table.len() as u32 / self.table_width).max(2); // As the table's image has rows.
        let steps = value_steps(value, (0x4000 / slots).clamp(1, 256) - 1);
        tag_of((first + frame % frames + slots * steps) | red << 14 | green << 20 | blue << 26)
    }

    pub fn near_mesh(&self, asset: &str) -> NearMesh {
        let (_, slot, ..) = self.entry(asset);
        NearMesh::new(&self.table[(slot * self.table_width) as usize..])
    }

    /// As for a single impostor.
    pub fn visibility_range(&self, asset: &str, viewport_height: f32, vertical_fov: f32) -> VisibilityRange {
        let (.., share) = self.entry(asset);
        self.shared.visibility_range(share * viewport_height, vertical_fov)
    }

    fn entry(&self, asset: &str) -> (&str, u32, u32, f32) {
        let found = self.assets.iter().find(|(name, ..)| *name == asset);
        *found.unwrap_or_else(|| panic!("the pack has no asset {asset:?}"))
    }
}
