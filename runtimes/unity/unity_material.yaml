--- !u!21 &@@id@@
Material:
  serializedVersion: 8
  m_Name: @@name@@
  m_Shader: {fileID: 4800000, guid: @@shader@@, type: 3}
  m_ValidKeywords:@@keywords@@
  m_LightmapFlags: @@lightmapFlags@@
  m_EnableInstancingVariants: 1
  m_CustomRenderQueue: @@queue@@
  m_SavedProperties:
    serializedVersion: 3
    m_TexEnvs:@@textures@@
    m_Ints: []
    m_Floats:@@floats@@
    m_Colors:@@vectors@@
