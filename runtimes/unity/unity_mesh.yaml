--- !u!43 &@@id@@
Mesh:
  serializedVersion: 10
  m_Name: @@name@@
  m_SubMeshes:@@parts@@
  m_IsReadable: 1
  m_KeepVertices: 1
  m_KeepIndices: 1
  m_IndexFormat: 1
  m_IndexBuffer: @@indices@@
  m_VertexData:
    serializedVersion: 3
    m_VertexCount: @@vertexCount@@
    m_Channels:
    - {stream: 0, offset: 0, format: 0, dimension: 3}
    - {stream: 0, offset: 12, format: 0, dimension: 3}
    - {stream: 0, offset: 24, format: 0, dimension: 4}
    - {stream: 0, offset: 0, format: 0, dimension: 0}
    - {stream: 0, offset: 40, format: 0, dimension: 2}
    - {stream: 0, offset: 0, format: 0, dimension: 0}
    - {stream: 0, offset: 0, format: 0, dimension: 0}
    - {stream: 0, offset: 0, format: 0, dimension: 0}
    - {stream: 0, offset: 0, format: 0, dimension: 0}
    - {stream: 0, offset: 0, format: 0, dimension: 0}
    - {stream: 0, offset: 0, format: 0, dimension: 0}
    - {stream: 0, offset: 0, format: 0, dimension: 0}
    - {stream: 0, offset: 0, format: 0, dimension: 0}
    - {stream: 0, offset: 0, format: 0, dimension: 0}
    m_DataSize: @@dataSize@@
    _typelessdata: @@vertices@@
  m_LocalAABB: @@bounds@@
