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
  m_Children:
  - {fileID: 20}
  - {fileID: 21}
  m_Father: {fileID: 0}
--- !u!205 &3
LODGroup:
  m_GameObject: {fileID: 1}
  serializedVersion: 2
  m_LocalReferencePoint: @@center@@
  m_Size: @@size@@
  m_FadeMode: 1
  m_AnimateCrossFading: 0
  m_LastLODIsBillboard: 0
  m_LODs:
  - screenRelativeHeight: @@switchHeight@@
    fadeTransitionWidth: 0.02
    renderers:
    - renderer: {fileID: 40}
  - screenRelativeHeight: 0.0005
    fadeTransitionWidth: 0
    renderers:
    - renderer: {fileID: 41}
  m_Enabled: 1
