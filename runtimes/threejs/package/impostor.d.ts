// Impostors for three.js, with WebGLRenderer or WebGPURenderer: lit, instanced, and casting and receiving shadows.
// Written by impostor, which knows its own files by the word impostorFrame. Do not edit it.

import type * as THREE from 'three';
import type { WebGPURenderer } from 'three/webgpu';

export type Renderer = THREE.WebGLRenderer | WebGPURenderer;

/** By name, of an export's files that do not lie beside its manifest. */
export type Addresses = Record<string, string | URL>;

/** A game's own effects, for impostors and near meshes alike. Positions and directions are in the world. */
export interface Hooks {
  /** For WebGLRenderer: GLSL that defines impostorDisplacement(), impostorSurface(), or both. */
  glsl?: string;
  /** Those that the GLSL declares. */
  uniforms?: Record<string, THREE.IUniform>;
  /** For WebGPURenderer, in TSL: how far to move a point. */
  displacement?(position: any, root: any, height: any, value: any, time: any): any;
  /** For WebGPURenderer, in TSL: the linear colour, and in w the roughness. */
  surface?(position: any, normal: any, color: any, roughness: any, foliage: any, value: any): any;
  /** The farthest that the displacement moves anything, so that nothing is culled too soon. */
  reach?: number;
}

interface TakesEffects {
  /**
   * @param wind Where it blows to, in the world. A length of 1 is a fresh breeze.
   * @param seconds The game's own time. Without it, the wind follows the clock.
   */
  setWind(wind: { x: number; z: number }, seconds?: number): void;
  /** They take the place of any earlier ones. */
  setHooks(hooks: Hooks): void;
}

type Camera = THREE.PerspectiveCamera | THREE.OrthographicCamera;

/** One model, or a pack of them. Where a method takes an `asset`, that is a name in a pack. */
export interface Impostor extends TakesEffects {
  readonly manifest: {
    frame: { center: number[]; radius: number };
    pivot: number[];
    runtime: { switchPixels: number };
    assets?: { name: string }[];
  };
  /** Its colour, roughness and metalness multiply the maps'. Under WebGPURenderer it is the node material of that name. */
  readonly material: THREE.Material & Pick<THREE.MeshStandardMaterial, 'color' | 'roughness' | 'metalness' | 'emissive' | 'emissiveIntensity'>;
  readonly geometry: THREE.BufferGeometry;

  createMesh(asset?: string, frame?: number): THREE.Mesh & { dispose(): void };
  /** Those of a pack start as its first asset. Their setColorAt() tints them. */
  createInstances(count: number): THREE.InstancedMesh;
  setAsset(instances: THREE.Mesh, index: number, asset: string, frame?: number): void;
  /** What the hooks get, from 0 to 1, for one instance of its cards or of a model that fades. */
  setValueAt(object: THREE.Object3D, index: number, value: number): void;

  /** Loads the mesh that `--near-mesh` or `--near-meshes` wrote, and gives it to fadeMesh(). */
  loadNearMesh(asset?: string): Promise<THREE.Group>;
  /** Makes a model dither out where the impostor dithers in, and gives it the wind and the hooks. Each mesh must have the impostor's transform. */
  fadeMesh(model: THREE.Object3D, asset?: string): void;
  /** Call it whenever the camera moves. Returns the distance, for an instance of scale 1, beyond which no mesh shows. */
  updateSwitch(camera: Camera, viewportHeight: number, pixels?: number): number;
  /** What to multiply that distance by, for one asset. */
  switchShare(asset?: string): number;

  setMode(mode: 'nearest' | 'blend' | 'parallax' | 'march'): void;
  setBillboard(billboard: 'spherical' | 'screen' | 'cylindrical' | 'snapped'): void;
  /** The share of the light behind it that a fully translucent texel passes on; 0.5 at first. */
  setTranslucency(strength: number): void;
  /** Frees its textures, its card, its material and the near meshes that it loaded. */
  dispose(): void;
}

/** All of a level's instances as impostors, and those near the camera as meshes too. A raycast gives an instance's number as `instanceId`. */
export interface Level extends THREE.Group, TakesEffects {
  /** The pack, with the material of all cards. */
  readonly impostor: Impostor;
  /** Nothing is drawn beyond this distance from the camera. */
  farLimit: number;
  readonly instanceCount: number;
  /** How many are meshes, since the last update(). */
  readonly meshCount: number;

  /** Call it before each frame. The height is in the pixels of what is drawn to. */
  update(camera: Camera, viewportHeight: number): void;
  /** The instances whose frames hold a point of the level's own space, or come that near it. The nearest is first. */
  find(point: THREE.Vector3, within?: number): number[];
  getMatrixAt(index: number, matrix?: THREE.Matrix4): THREE.Matrix4;
  getAssetAt(index: number): string | undefined;
  getVisibleAt(index: number): boolean;
  setVisibleAt(index: number, isVisible: boolean): void;
  getValueAt(index: number): number;
  /** What the hooks get for this instance, from 0 to 1. */
  setValueAt(index: number, value: number): void;
  /** Frees its textures, geometries and materials. */
  dispose(): void;
}

/** For `instanceof`. */
export const Level: abstract new (...given: never[]) => Level;
export const Impostor: abstract new (...given: never[]) => Impostor;

/** Loads what `impostor export` or `impostor pack` wrote with `--for threejs`. The URL is that of its manifest. */
export function loadImpostor(url: string | URL, renderer: Renderer, addresses?: Addresses): Promise<Impostor>;
/** Loads what `impostor level --for threejs` wrote. */
export function loadLevel(url: string | URL, renderer: Renderer, addresses?: Addresses): Promise<Level>;
