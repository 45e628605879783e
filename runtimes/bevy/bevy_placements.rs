//! A level's instances, from its file of placements. `impostor_level.rs` uses it.

use bevy::{math::Affine3A, prelude::*};

pub const CELL: usize = 256; // Instances.
const RECORD_BYTES: usize = 31;
const GROUP_BYTES: usize = 3;
const LAST_STEP: u64 = (1 << 21) - 1;

pub struct PlacedAsset {
    pub center: Vec3,
    pub radius: f32,
    pub slot: u32,
    pub switch_pixels: f32,
}

/// Round the centres of some instances.
#[derive(Clone, Copy)]
pub struct Bounds(pub Vec3, pub Vec3);

impl Bounds {
    pub fn distance_to(self, point: Vec3) -> f32 {
        point.distance(point.clamp(self.0, self.1))
    }
}

/// Instances of about one size. Its cells are the leaves of a binary tree.
pub struct Layer {
    pub first: usize,
    pub count: usize,
    /// Of the largest.
    pub radius: f32,
    /// The length whose size on screen decides how far it is thinned, or 0.
    pub grain: f32,
    boxes: Vec<Vec<Bounds>>,
    groups: &'static [u8],
}

/// A run of 2^height cells.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub layer: &'a Layer,
    pub height: usize,
    pub number: usize,
    pub bounds: Bounds,
}

impl Node<'_> {
    /// Its instances that are left after so many halvings.
    pub fn indices(&self, halvings: usize) -> impl Iterator<Item = usize> + use<> {
        let (span, first) = (CELL << self.height, self.layer.first);
        let places =
            (self.number * span).next_multiple_of(1 << halvings)..self.layer.count.min((self.number + 1) * span);
        places.step_by(1 << halvings).map(move |place| first + place)
    }
}

pub struct Placement {
    pub asset: usize,
    pub transform: Affine3A,
    /// Of its frame.
    pub center: Vec3,
    pub radius: f32,
    /// sRGB.
    pub tint: [u8; 3],
    /// It stands for up to 2^rank.
    pub rank: u32,
    /// How the mean of its group of four differs from it, if it is the first of one.
    pub group: u32,
    pub grain: f32,
}

pub struct Placements {
    pub assets: Vec<PlacedAsset>,
    pub layers: Vec<Layer>,
    records: &'static [u8],
}

fn take<const N: usize>(bytes: &mut &[u8]) -> [u8; N] {
    let (first, rest) = bytes.split_first_chunk().expect("the placements are cut off; make the level again");
    *bytes = rest;
    *first
}

fn word(bytes: &mut &[u8]) -> u32 {
    u32::from_le_bytes(take(bytes))
}

fn float(bytes: &mut &[u8]) -> f32 {
    f32::from_le_bytes(take(bytes))
}

fn point(bytes: &mut &[u8]) -> Vec3 {
    vec3(float(bytes), float(bytes), float(bytes))
}

impl Placements {
    /// # Panics
    /// If they are not version 1 of a file of placements.
    pub fn new(mut file: &'static [u8]) -> Self {
        let bytes = &mut file;
        assert_eq!(&take(bytes), b"IMPL\x01\0\0\0", "these are not placements; make the level again");
        let (asset_count, layer_count) = (word(bytes), word(bytes));
        let asset = |_| PlacedAsset {
            center: point(bytes),
            radius: float(bytes),
            slot: word(bytes),
            switch_pixels: word(bytes) as f32,
        };
        let assets = (0..asset_count).map(asset).collect();
        let layer = |_| Layer {
            first: 0,
            count: word(bytes) as usize,
            radius: float(bytes),
            grain: float(bytes),
            boxes: vec![],
            groups: &[],
        };
        let mut layers: Vec<_> = (0..layer_count).map(layer).collect();
        let mut first = 0;
        for layer in &mut layers {
            layer.first = first;
            first += layer.count;
            layer.boxes.push((0..layer.count.div_ceil(CELL)).map(|_| Bounds(point(bytes), point(bytes))).collect());
            while let Some(below) = layer.boxes.last().filter(|below| below.len() > 1) {
                let merged = |pair: &[Bounds]| {
                    Bounds(pair[0].0.min(pair[pair.len() - 1].0), pair[0].1.max(pair[pair.len() - 1].1))
                };
                layer.boxes.push(below.chunks(2).map(merged).collect());
            }
        }
        let (records, mut groups) = file.split_at(RECORD_BYTES * first);
        for layer in &mut layers {
            (layer.groups, groups) = groups.split_at(GROUP_BYTES * (layer.count / 4));
        }
        Self { assets, layers, records }
    }

    pub fn count(&self) -> usize {
        self.records.len() / RECORD_BYTES
    }

    pub fn get(&self, index: usize) -> Placement {
        let layer = &self.layers[self.layers.partition_point(|layer| layer.first <= index) - 1];
        let (place, bytes) = (index - layer.first, &mut &self.records[RECORD_BYTES * index..]);
        let steps = u64::from_le_bytes(take(bytes));
        let axes = Mat3::from_cols_array(&std::array::from_fn(|_| f32::from(i16::from_le_bytes(take(bytes)))));
        let asset = usize::from(u16::from_le_bytes(take(bytes)));
        let frame = &self.assets[asset];
        let axes = axes * (layer.radius / frame.radius / 32767.0);
        let Bounds(low, high) = layer.boxes[0][place / CELL];
        let center = low
            + (high - low)
                * Vec3::from([0, 21, 42].map(|shift| (steps >> shift & LAST_STEP) as f32 / LAST_STEP as f32));
        let group = layer.groups.chunks(GROUP_BYTES).nth(place / 4).filter(|_| place.is_multiple_of(4));
        Placement {
            asset,
            group: group.map_or(0, |own| u32::from_le_bytes([own[0], own[1], own[2], 0])),
            transform: Affine3A::from_mat3_translation(axes, center - axes * frame.center),
            center,
            radius: frame.radius * axes.x_axis.length().max(axes.y_axis.length()).max(axes.z_axis.length()),
            tint: take(bytes),
            rank: if place == 0 { layer.count.ilog2() } else { place.trailing_zeros() },
            grain: layer.grain,
        }
    }

    /// Visits each root, and goes on below a node where `visit` is true.
    pub fn walk(&self, mut visit: impl FnMut(Node) -> bool) {
        for layer in &self.layers {
            let mut pending = vec![(layer.boxes.len() - 1, 0)];
            while let Some((height, number)) = pending.pop() {
                let Some(&bounds) = layer.boxes[height].get(number) else { continue };
                if visit(Node { layer, height, number, bounds }) && height > 0 {
                    pending.extend([(height - 1, 2 * number), (height - 1, 2 * number + 1)]);
                }
            }
        }
    }
}
