--- !u!1 &1
GameObject:
  serializedVersion: 6
  m_Component:
  - component: {fileID: 2}
  - component: {fileID: 3}
  m_Name: @@name@@
  m_IsActive: 1
--- !u!4 &2
Transform:
  m_GameObject: {fileID: 1}
  m_LocalRotation: {x: 0, y: 0, z: 0, w: 1}
  m_LocalPosition: {x: 0, y: 0, z: 0}
  m_LocalScale: {x: 1, y: 1, z: 1}
  m_Children: []
  m_Father: {fileID: 0}
--- !u!114 &3
MonoBehaviour:
  m_GameObject: {fileID: 1}
  m_Enabled: 1
  m_Script: {fileID: 11500000, guid: @@script@@, type: 3}
  farLimit: 0
  hasHooks: 0
  placements: {fileID: 4900000, guid: @@placements@@, type: 3}
  card: {fileID: 4300000, guid: @@card@@, type: 2}
  material: {fileID: 2100000, guid: @@card@@, type: 2}
  leanMaterial: {fileID: 2100000, guid: @@lean@@, type: 2}
  nearShader: {fileID: 4800000, guid: @@nearShader@@, type: 3}
  assetNames:@@names@@
  nearPrefabs:@@prefabs@@
