ImpostorExport {
    parameters: [
        [0.0, 1.0, 0.0, 1.7320508],
        [0.0, 1.0, 0.0, 0.0],
        [0.0, 4.0, 4.0, 0.0],
        [24.0, 0.0, 1.0, 0.0],
        [16.0, 20.0, 0.0, 1.7213259],
        [1.0, 0.0, 0.0, 0.0],
        [1.0, 0.0, 0.0, 0.5],
        [3.0, 0.0, 0.1, 0.0],
    ],
    textures: [
        ("grid.diffuse.ktx2", true),
        ("grid.normal.ktx2", false),
        ("grid.depth.ktx2", false),
        ("grid.frames.ktx2", false),
        ("grid.diffuse.ktx2", true),
        ("grid.diffuse.ktx2", true),
    ],
    card: "grid.card.glb",
    bounds_radius: 2.4494898,
    switch_pixels: 21.0,
}
