--- !u!1 &1@@level@@
GameObject:
  serializedVersion: 6
  m_Component:
  - component: {fileID: 2@@level@@}
  - component: {fileID: 3@@level@@}
  - component: {fileID: 4@@level@@}
  m_Name: @@name@@_LOD@@level@@
  m_IsActive: 1
--- !u!4 &2@@level@@
Transform:
  m_GameObject: {fileID: 1@@level@@}
  m_LocalRotation: {x: 0, y: 0, z: 0, w: 1}
  m_LocalPosition: {x: 0, y: 0, z: 0}
  m_LocalScale: {x: 1, y: 1, z: 1}
  m_Children: []
  m_Father: {fileID: 2}
--- !u!33 &3@@level@@
MeshFilter:
  m_GameObject: {fileID: 1@@level@@}
  m_Mesh: @@mesh@@
--- !u!23 &4@@level@@
MeshRenderer:
  m_GameObject: {fileID: 1@@level@@}
  m_Enabled: 1
  m_CastShadows: 1
  m_ReceiveShadows: 1
  m_DynamicOccludee: 1
  m_LightProbeUsage: 1
  m_ReflectionProbeUsage: 1
  m_RenderingLayerMask: 1
  m_Materials:@@materials@@
