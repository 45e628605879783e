// An impostor's material for WebGPURenderer. impostor.js loads this when it is given one.
// This file is generated, and so must not be edited.

import*as v from"three/webgpu";var ce=2**21-1;var Et=11;function rt(i,t){const e=new Int32Array(i.buffer,i.byteOffset,i.length);const s=new Uint32Array(i.length);let[o,c]=[new Uint32Array(i.length),new Uint32Array(i.length)];for(let r=0;r<i.length;r++){s[r]=Number.isNaN(i[r])?0:e[r]^(e[r]>>31|2147483648);o[r]=r}const a=(1<<Et)-1;for(let r=0;r<32;r+=Et){const h=new Uint32Array(a+2);for(let l=0;l<s.length;l++)h[1+(s[l]>>>r&a)]++;for(let l=1;l<=a;l++)h[l]+=h[l-1];for(let l=0;l<s.length;l++)c[h[s[o[l]]>>>r&a]++]=o[l];[o,c]=[c,o]}t.set(o)}var R=2048;import*as j from"three/webgpu";import*as z from"three/webgpu";var H=(i,t,e)=>Object.assign(new z.DataTexture(i,t,i.length/e/t,e===1?z.RedFormat:z.RGBAFormat,z.FloatType),{needsUpdate:true});var C="impostorFrame impostorPivot impostorExtent impostorGrid impostorRing impostorTile impostorDepthChannel impostorMaps impostorFinish impostorEmission impostorCutoffs impostorLighting impostorUnderside impostorSway impostorFoliage impostorStyle".split(" ");var _=["Diffuse","Normal","Depth","Frames","Orm","Emissive","Translucency"].map(i=>`impostor${i}`);var N=[...C,...[..._.filter(i=>i!=="impostorFrames"),"impostorFrames"].map(i=>`${i}Place`),"impostorSwitch"];function Mt({columns:i,size:[t,e],values:s}){const o=(c,a)=>{for(let r=0;r<4*e;r++){if(s[4*((r>>2)*t+c)+(r&3)]!==s[4*a(r>>2)+(r&3)])return false}return true};return i.map((c,a)=>o(a,()=>a)?s.slice(4*a,4*a+4):i.findIndex((r,h)=>o(a,l=>l*t+h)))}var n=j.TSL;var F=i=>n.varying(i).setInterpolation("flat");var Tt=N.filter(i=>!C.includes(i));var qt=i=>`vec4 ${N};
mat4 impostorStarts, impostorRates, impostorTaps;
${i}
vec3 impostorPlace(vec2 uv, vec4 eye, float pixelSize) {
  vec3 point;
  impostorCorner(uv, eye, pixelSize, point, impostorStarts, impostorRates);
  return point;
}
mat4 impostorTraced(mat4 starts, mat4 rates, vec3 ray) {
  vec4 color;
  float height;
  vec3 weights;
  impostorTaps = impostorTrace(starts, rates, ray, color, height, weights);
  return mat4(color, vec4(height), vec4(0.0), vec4(0.0));
}
uvec4 impostorHalves(vec4 first, vec4 second) {
  return uvec4(packHalf2x16(first.xy), packHalf2x16(first.zw), packHalf2x16(second.xy), packHalf2x16(second.zw));
}
vec4 impostorWholes(uvec2 halves) {
  return vec4(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y));
}`;var Xt=`var<private> impostor: ImpostorParameters;
${["impostorStarts","impostorRates","impostorTaps"].map(i=>`var<private> ${i}: mat4x4f;`).join("\n")}
${Tt.map(i=>`var<private> ${i}: vec4f;`).join("\n")}

struct ImpostorParameters {
frame: vec4f,
pivot: vec4f,
extent: vec4f,
grid: vec4f,
ring: vec4f,
tile: vec4f,
depthChannel: vec4f,
maps: vec4f,
finish: vec4f,
emission: vec4f,
cutoffs: vec4f,
lighting: vec4f,
underside: vec4f,
sway: vec4f,
foliage: vec4f,
style: vec4f,
}
const IMPOSTOR_TURN: f32=6.28318531;
const IMPOSTOR_TEXEL_IN_PIXELS: f32=0.63;
const IMPOSTOR_SOLID: f32=0.9;
const IMPOSTOR_SOLID_SETBACK: f32=0.02;
fn impostorPlaced(uv: vec2f,place: vec4f) -> vec2f {
return place.xy + uv*place.zw;
}
fn impostorRight(direction: vec3f) -> vec3f {
let level=length(direction.xz);
return select(vec3f(direction.z,0.0,-direction.x)/level,vec3f(1.0,0.0,0.0),level < 0.000001);
}
fn impostorCell(index: f32) -> vec2f {
let row=floor((index + 0.5)/impostor.grid.y);
return vec2f(index - row*impostor.grid.y,row);
}
fn impostorFold(place: vec2f,size: f32) -> vec2f {
return vec2f(select(1.0,-1.0,place.x < 0.0),select(1.0,-1.0,place.y < 0.0))*(vec2f(size) - abs(place.yx));
}
fn impostorDirectionAt(azimuth: f32,elevation: f32) -> vec3f {
return vec3f(cos(elevation)*sin(azimuth),sin(elevation),cos(elevation)*cos(azimuth));
}
fn impostorViewDirection(index: f32) -> vec3f {
let cell=impostorCell(index);
let last=impostor.grid.y - 1.0;
if (impostor.grid.x < 1.5) {
var level=select(2.0*cell - vec2f(last),vec2f(cell.x - cell.y,cell.x + cell.y - last),impostor.grid.x < 0.5);
let y=last - abs(level.x) - abs(level.y);
if (y < 0.0) { level=impostorFold(level,last); }
return normalize(vec3f(level.x,y,level.y));
}
if (impostor.grid.x < 2.5) {
let turns=(cell + vec2f(0.0,0.5))/impostor.grid.y;
return impostorDirectionAt(IMPOSTOR_TURN*turns.x,IMPOSTOR_TURN*(0.25 - 0.5*turns.y));
}
if (index >= impostor.ring.x) { return vec3f(0.0,1.0,0.0); }
return impostorDirectionAt(IMPOSTOR_TURN*index/impostor.ring.x,impostor.ring.y);
}
fn impostorClampedSpan(position: f32) -> vec3f {
let inside=clamp(position,0.0,impostor.grid.y - 1.0);
let first=min(floor(inside),impostor.grid.y - 2.0);
return vec3f(first,first + 1.0,inside - first);
}
fn impostorAzimuthSpan(direction: vec3f,count: f32) -> vec3f {
let turns=select(fract(atan2(direction.x,direction.z)/IMPOSTOR_TURN),0.0,length(direction.xz) < 0.000001);
let first=min(floor(turns*count),count - 1.0);
return vec3f(first,select(0.0,first + 1.0,first + 1.0 < count),turns*count - first);
}
fn impostorOnOctahedron(d: vec3f) -> vec2f {
if (impostor.grid.x < 0.5) {
let sum=abs(d.x) + max(d.y,0.0) + abs(d.z);
return select(vec2f(d.z + d.x,d.z - d.x)/sum,vec2f(1.0),sum < 0.000001);
}
let level=d.xz/(abs(d.x) + abs(d.y) + abs(d.z));
return select(level,impostorFold(level,1.0),d.y < 0.0);
}
fn impostorChooseViewsInto(direction: vec3f,views: ptr<function,vec4f>,weights: ptr<function,vec4f>) {
let elevation=atan2(direction.y,length(direction.xz));
var across=impostorAzimuthSpan(direction,select(impostor.ring.x,impostor.grid.y,impostor.grid.x < 2.5));
if (impostor.grid.x < 2.5) {
var down=impostorClampedSpan((0.5 - 2.0*elevation/IMPOSTOR_TURN)*impostor.grid.y - 0.5);
if (impostor.grid.x < 1.5) {
let position=(impostorOnOctahedron(direction)*0.5 + vec2f(0.5))*(impostor.grid.y - 1.0);
across=impostorClampedSpan(position.x);
down=impostorClampedSpan(position.y);
}
(*views)=down.xxyy*impostor.grid.y + across.xyxy;
(*weights)=mix(vec4f(1.0,0.0,1.0,0.0),vec4f(0.0,1.0,0.0,1.0),across.z) *
mix(vec4f(1.0,1.0,0.0,0.0),vec4f(0.0,0.0,1.0,1.0),down.z);
} else {
let top=impostor.ring.z*clamp((elevation - impostor.ring.y)/(IMPOSTOR_TURN/4.0 - impostor.ring.y),0.0,1.0);
(*views)=vec4f(across.xy,impostor.ring.x,0.0);
(*weights)=vec4f(vec2f(1.0 - across.z,across.z)*(1.0 - top),top,0.0);
}
}
struct ImpostorViews {
views: vec4f,
weights: vec4f,
}
fn impostorChooseViews(direction: vec3f) -> ImpostorViews {
var views: vec4f;
var weights: vec4f;
impostorChooseViewsInto(direction,&views,&weights);
return ImpostorViews(views,weights);
}
fn impostorLargest(values: vec4f) -> f32 {
return max(max(values.x,values.y),max(values.z,values.w));
}
fn impostorNearestView(views: vec4f,weights: vec4f) -> f32 {
let most=impostorLargest(weights);
return select((select((select(views.w,views.z,weights.z == most)),views.y,weights.y == most)),views.x,weights.x == most);
}
fn impostorChooseTriangle(direction: vec3f,views: ptr<function,vec3f>,weights: ptr<function,vec3f>) {
var four: vec4f;
var shares: vec4f;
impostorChooseViewsInto(direction,&four,&shares);
let nearest=impostorNearestView(four,shares);
let lead=dot(impostorViewDirection(four.x),impostorViewDirection(four.w)) - dot(impostorViewDirection(four.y),impostorViewDirection(four.z));
let joinsFirstAndLast=impostor.grid.x < 2.5 && lead > 0.0001;
four=select(four.yzxw,four.xwyz,joinsFirstAndLast);
shares=select(shares.yzxw,shares.xwyz,joinsFirstAndLast);
let corners=vec3f(four.xy,select(four.z,four.w,shares.z < shares.w));
let parts=vec3f(shares.xy + vec2f(min(shares.z,shares.w)),abs(shares.z - shares.w));
let most=max(parts.x,max(parts.y,parts.z));
(*views)=select((select(corners.zxy,corners.yzx,parts.y == most)),corners,parts.x == most);
(*weights)=select((select(parts.zxy,parts.yzx,parts.y == most)),parts,parts.x == most);
if (impostor.style.x < 0.5) {
(*views)=vec3f(nearest);
(*weights)=vec3f(1.0,0.0,0.0);
}
}
fn impostorEye(camera: vec3f,axis: vec3f,orthographic: bool) -> vec4f {
let billboard=impostor.style.y;
if (billboard < 0.5 && !orthographic) { return vec4f(camera,1.0); }
let toward=normalize(select(camera - impostor.frame.xyz,axis,orthographic || billboard < 1.5));
if (billboard < 1.5) { return vec4f(toward,0.0); }
if (billboard < 2.5) { return vec4f(cross(impostorRight(toward),vec3f(0.0,1.0,0.0)),0.0); }
var views: vec4f;
var weights: vec4f;
impostorChooseViewsInto(toward,&views,&weights);
return vec4f(impostorViewDirection(impostorNearestView(views,weights)),0.0);
}
fn impostorCardPoint(uv: vec2f,eye: vec4f) -> vec3f {
let toEye=eye.xyz - impostor.frame.xyz*eye.w;
let facing=normalize(toEye);
let right=impostorRight(facing);
let offset=(right*(2.0*uv.x - 1.0) + cross(facing,right)*(1.0 - 2.0*uv.y))*impostor.frame.w;
if (eye.w > 0.5) { return impostor.frame.xyz + offset/max(1.0 - impostor.frame.w/length(toEye),0.1); }
return impostor.frame.xyz + offset + facing*dot(impostor.pivot.xyz - impostor.frame.xyz,facing);
}
fn impostorViewFrame(cell: vec2f) -> vec4f {
let texels=vec2f(2.0*impostor.grid.y,max(impostor.grid.z,2.0));
let center=textureSampleLevel(impostorFrames,impostorSampler,impostorPlaced(vec2f(2.0*cell.x + 0.5,cell.y + 0.5)/texels,impostorFramesPlace),0.0);
let size=textureSampleLevel(impostorFrames,impostorSampler,impostorPlaced(vec2f(2.0*cell.x + 1.5,cell.y + 0.5)/texels,impostorFramesPlace),0.0);
let stored=(vec4f(center.xz,size.xz)*256.0 + vec4f(center.yw,size.yw))/257.0;
return vec4f(stored.xy*2.0 - vec2f(1.0),max(stored.zw,vec2f(0.00001)))*impostor.tile.w;
}
fn impostorServedElevation(elevation: f32) -> f32 {
let lowest=select((select(impostor.ring.y,-IMPOSTOR_TURN,impostor.grid.x < 2.5)),0.0,impostor.grid.x < 0.5);
let highest=select(IMPOSTOR_TURN,impostor.ring.y,impostor.grid.x > 2.5 && impostor.ring.z < 0.5);
return clamp(elevation,lowest,highest);
}
fn impostorHeldElevation(elevation: f32) -> f32 {
let served=impostorServedElevation(elevation);
let kept=max(IMPOSTOR_TURN/12.0 - abs(elevation - served),0.0);
return clamp(elevation,served - kept,served + kept);
}
fn impostorToEye(eye: vec4f) -> vec3f {
return normalize(eye.xyz - impostor.frame.xyz*eye.w);
}
fn impostorCorrection(eye: vec4f) -> vec4f {
let facing=impostorToEye(eye);
let elevation=atan2(facing.y,length(facing.xz));
let share=clamp((impostorServedElevation(elevation) - elevation)*(18.0/IMPOSTOR_TURN),0.0,1.5);
let gains=impostor.lighting.xyz + impostor.underside.xyz*share;
return vec4f(facing*gains.x - vec3f(0.0,gains.y,0.0),1.0 + gains.z);
}
fn impostorTilt(before: vec3f,right: vec3f,angle: vec2f) -> vec3f {
return before*angle.x + cross(before,right)*angle.y + right*(dot(before,right)*(1.0 - angle.x));
}
fn impostorViewRay(index: f32,origin: vec3f,ray: vec3f,start: ptr<function,vec4f>,rate: ptr<function,vec4f>) -> f32 {
let cell=impostorCell(index);
let frame=impostorViewFrame(cell);
let direction=impostorViewDirection(index);
let right=impostorRight(direction);
let up=cross(direction,right);
let scale=vec2f(1.0,-1.0)/(frame.zw*impostor.grid.yz);
let slant=1.0/max(dot(ray,direction),0.2);
let hasDepth=impostor.depthChannel.x + impostor.depthChannel.w;
(*start)=vec4f((vec2f(dot(origin,right),dot(origin,up)) - frame.xy)*scale,vec2f(-dot(origin,direction),hasDepth)*slant);
(*rate)=vec4f(vec2f(dot(ray,right),dot(ray,up))*scale,(cell + vec2f(0.5))/impostor.grid.yz);
return sqrt(impostor.tile.x*impostor.tile.y/(frame.z*frame.w));
}
fn impostorRay(cardPoint: vec3f,eye: vec4f) -> vec3f {
return (eye.xyz - cardPoint*eye.w)/length(eye.xyz - impostor.frame.xyz*eye.w);
}
fn impostorOrigin(cardPoint: vec3f,eye: vec4f) -> vec3f {
let origin=(cardPoint - impostor.frame.xyz)/impostor.frame.w;
return origin - eye.xyz*(dot(origin,eye.xyz)*(1.0 - eye.w));
}
fn impostorFront(cardPoint: vec3f,eye: vec4f,pixelSize: f32) -> f32 {
let facing=impostorToEye(eye);
let normal=normalize(facing*vec3f(1.0,facing.y*facing.y,1.0));
let reach=min(dot(abs(normal),impostor.extent.xyz),1.0) + pixelSize/impostor.frame.w;
return (reach - dot(impostorOrigin(cardPoint,eye),normal))/dot(facing,normal);
}
fn impostorCardRaysInto(cardPoint: vec3f,eye: vec4f,starts: ptr<function,mat4x4f>,rates: ptr<function,mat4x4f>) {
let facing=impostorToEye(eye);
let right=impostorRight(facing);
let elevation=atan2(facing.y,length(facing.xz));
let tilt=impostorHeldElevation(elevation) - elevation;
let angle=select(vec2f(cos(tilt),sin(tilt)),vec2f(1.0,0.0),tilt == 0.0);
let origin=impostorTilt(impostorOrigin(cardPoint,eye),right,angle);
let ray=impostorTilt(impostorRay(cardPoint,eye),right,angle);
var views: vec3f;
var weights: vec3f;
impostorChooseTriangle(impostorTilt(facing,right,angle),&views,&weights);
var startA: vec4f;
var rateA: vec4f;
let texelsA=impostorViewRay(views.x,origin,ray,&startA,&rateA);
if (impostor.style.x < 0.5) {
(*starts)=mat4x4f(startA,startA,startA,vec4f(weights,texelsA));
(*rates)=mat4x4f(rateA,rateA,rateA,vec4f(0.0));
return;
}
var startB: vec4f;
var startC: vec4f;
var rateB: vec4f;
var rateC: vec4f;
let texelsB=impostorViewRay(views.y,origin,ray,&startB,&rateB);
let texelsC=impostorViewRay(views.z,origin,ray,&startC,&rateC);
(*starts)=mat4x4f(startA,startB,startC,vec4f(weights,dot(weights,vec3f(texelsA,texelsB,texelsC))));
(*rates)=mat4x4f(rateA,rateB,rateC,vec4f(0.0));
}
struct ImpostorRays {
starts: mat4x4f,
rates: mat4x4f,
}
fn impostorCardRays(cardPoint: vec3f,eye: vec4f) -> ImpostorRays {
var starts: mat4x4f;
var rates: mat4x4f;
impostorCardRaysInto(cardPoint,eye,&starts,&rates);
return ImpostorRays(starts,rates);
}
fn impostorSizeRays(cardStarts: mat4x4f,cardRates: mat4x4f,pixelSize: f32,starts: ptr<function,mat4x4f>,rates: ptr<function,mat4x4f>) {
let pixel=pixelSize/impostor.frame.w;
let sharpening=mix(1.0,0.7,clamp((pixel - 0.125)/0.375,0.0,1.0));
let level=min(log2(IMPOSTOR_TEXEL_IN_PIXELS*sharpening*max(cardStarts[3].w*pixel,0.5)),impostor.tile.z);
let size=impostor.tile.xy*impostor.grid.yz/exp2(max(ceil(level),0.0));
(*starts)=mat4x4f(cardStarts[0],cardStarts[1],cardStarts[2],vec4f(cardStarts[3].xyz,level));
(*rates)=mat4x4f(cardRates[0],cardRates[1],cardRates[2],vec4f(vec2f(0.5)/impostor.grid.yz - vec2f(0.5)/size,size));
}
fn impostorPixelSize(clipW: f32,magnification: f32,right: vec3f,up: vec3f) -> f32 {
return 2.0*abs(clipW/magnification)*max(length(right),length(up));
}
fn impostorGrownCorner(uv: vec2f,pixelSize: f32) -> vec2f {
let growth=max(0.9*pixelSize/impostor.frame.w - 0.03,0.0);
return uv + clamp(10.0*(uv - vec2f(0.5)),vec2f(-1.0),vec2f(1.0))*(0.5*growth);
}
fn impostorCornerInto(uv: vec2f,eye: vec4f,pixelSize: f32,position: ptr<function,vec3f>,starts: ptr<function,mat4x4f>,rates: ptr<function,mat4x4f>) {
let zoom=select(1.0,max(0.8*pixelSize/impostor.frame.w,1.0),impostor.style.w > 1.5);
let cardPoint=impostorCardPoint(impostorGrownCorner(uv,min(pixelSize/zoom,impostor.frame.w)),eye);
var cardStarts: mat4x4f;
var cardRates: mat4x4f;
impostorCardRaysInto(cardPoint,eye,&cardStarts,&cardRates);
let thinned=mat4x4f(cardStarts[0],cardStarts[1],cardStarts[2],vec4f(cardStarts[3].xyz/(zoom*zoom),cardStarts[3].w));
impostorSizeRays(thinned,cardRates,pixelSize/zoom,starts,rates);
(*position)=impostor.frame.xyz + (cardPoint - impostor.frame.xyz)*zoom;
}
struct ImpostorCorner {
position: vec3f,
starts: mat4x4f,
rates: mat4x4f,
}
fn impostorCorner(uv: vec2f,eye: vec4f,pixelSize: f32) -> ImpostorCorner {
var position: vec3f;
var starts: mat4x4f;
var rates: mat4x4f;
impostorCornerInto(uv,eye,pixelSize,&position,&starts,&rates);
return ImpostorCorner(position,starts,rates);
}
fn impostorSurfaceAt(start: vec4f,rate: vec4f,window: vec4f,level: f32,along: f32) -> f32 {
let uv=rate.zw + clamp(start.xy + rate.xy*along,-window.xy,window.xy);
let stored=dot(textureSampleLevel(impostorDepth,impostorSampler,impostorPlaced(uv,impostorDepthPlace),ceil(level)),impostor.depthChannel);
return start.z + (2.0*stored - 1.0)*start.w;
}
fn impostorTap(start: vec4f,rate: vec4f,window: vec4f,level: f32,along: f32,uv: ptr<function,vec2f>) -> vec4f {
let place=start.xy + rate.xy*along;
let inside=clamp(place,-window.xy,window.xy);
(*uv)=rate.zw + inside;
let kept=max(vec2f(1.0) - abs(place - inside)*window.zw,vec2f(0.0));
let color=textureSampleLevel(impostorDiffuse,impostorSampler,impostorPlaced((*uv),impostorDiffusePlace),level);
return vec4f(color.rgb,color.a*kept.x*kept.y);
}
fn impostorNormalAt(uv: vec2f,level: f32) -> vec3f {
return textureSampleLevel(impostorNormal,impostorSampler,impostorPlaced(uv,impostorNormalPlace),floor(level + 0.5)).rgb*2.0 - vec3f(1.0);
}
fn impostorStep(starts: mat4x4f,rates: mat4x4f) -> vec3f {
if (impostor.style.x < 1.5) { return vec3f(starts[0].z,starts[1].z,starts[2].z); }
let level=starts[3].w;
let guess=impostorSurfaceAt(starts[0],rates[0],rates[3],level,starts[0].z);
let own=vec3f(impostorSurfaceAt(starts[0],rates[0],rates[3],level,guess),
impostorSurfaceAt(starts[1],rates[1],rates[3],level,guess),
impostorSurfaceAt(starts[2],rates[2],rates[3],level,guess));
return mix(own,vec3f(dot(own,starts[3].xyz)/dot(starts[3].xyz,vec3f(1.0))),0.3);
}
fn impostorSideways(rate: vec4f,level: f32) -> f32 {
return max(length(rate.xy*impostor.grid.yz*impostor.tile.xy),0.001)*IMPOSTOR_TEXEL_IN_PIXELS/exp2(level);
}
fn impostorMarch(start: vec4f,rate: vec4f,window: vec4f,level: f32,weight: f32) -> vec2f {
if (weight <= 0.0) { return vec2f(0.0); }
let wanted=1.5/impostorSideways(rate,level);
var stride=clamp(wanted,0.125,2.0);
var along=1.0 - 0.4*stride;
var rise=impostorSurfaceAt(start,rate,window,level - 0.5,along) - along;
var before=rise - stride;
for (var probe=0; probe < 15; probe++) {
if (rise > -0.25*min(stride,2.0*wanted) || along - stride < -1.0) { break; }
along -= stride;
before=rise;
rise=impostorSurfaceAt(start,rate,window,level - 0.5,along) - along;
}
for (var halving=0; halving < 3; halving++) {
if (stride < 2.0*wanted || rise < 0.0) { break; }
stride *= 0.5;
let between=impostorSurfaceAt(start,rate,window,level - 0.5,along + stride) - (along + stride);
if (between < 0.0) {
before=between;
} else {
along += stride;
rise=between;
}
}
let slope=max((rise - before)/stride,0.6);
return vec2f(along + rise/slope,weight/(max(0.25*start.w*start.w,1.0)*max(2.0*slope - 1.0,1.0)));
}
fn impostorColorAt(start: vec4f,rate: vec4f,window: vec4f,level: f32,along: f32,uv: ptr<function,vec2f>) -> vec4f {
if (impostor.style.x < 2.5 || impostor.style.z < 0.5) { return impostorTap(start,rate,window,level,along,uv); }
let texels=exp2(level)/IMPOSTOR_TEXEL_IN_PIXELS;
if (texels < 1.25) { return impostorTap(start,rate,window,level,along,uv); }
let finer=max(log2(0.36*texels),0.0);
let side=vec2f(0.24*sqrt(texels*texels - 1.56))/(impostor.tile.xy*impostor.grid.yz);
let size=impostor.tile.xy*impostor.grid.yz/exp2(ceil(finer));
let wider=vec4f(vec2f(0.5)/impostor.grid.yz - vec2f(0.5)/size,size);
let a=impostorTap(start + vec4f(side,0.0,0.0),rate,wider,finer,along,uv);
let b=impostorTap(start - vec4f(side,0.0,0.0),rate,wider,finer,along,uv);
let c=impostorTap(start + vec4f(side.x,-side.y,0.0,0.0),rate,wider,finer,along,uv);
let d=impostorTap(start - vec4f(side.x,-side.y,0.0,0.0),rate,wider,finer,along,uv);
(*uv)=rate.zw + clamp(start.xy + rate.xy*along,-window.xy,window.xy);
let sum=a.a + b.a + c.a + d.a;
return vec4f((a.rgb*a.a + b.rgb*b.a + c.rgb*c.a + d.rgb*d.a)/max(sum,0.000001),0.25*sum);
}
fn impostorTrustInFace(uv: vec2f,alpha: f32,level: f32,ray: vec3f) -> f32 {
let isHeld=ray.y < -0.25 && abs(impostor.grid.x - 1.5) > 1.0;
if (isHeld || alpha*impostor.maps.x <= 0.0) { return 1.0; }
let normal=impostorNormalAt(uv,level);
return clamp(10.0*(abs(dot(normal,ray)) + 0.5*(1.0 - length(normal))),0.05,1.0);
}
fn impostorTrustInMiss(start: vec4f,rate: vec4f,window: vec4f,level: f32,found: f32,doubt: f32) -> f32 {
var uv: vec2f;
let share=clamp(0.25*doubt - 1.0,0.0,0.98);
if (share <= 0.0) { return 1.0; }
return 1.0 - share*impostorTap(start,rate,window,level,found,&uv).a;
}
fn impostorLeeway(rates: mat4x4f,level: f32) -> vec3f {
return vec3f(0.5)/vec3f(impostorSideways(rates[0],level),impostorSideways(rates[1],level),impostorSideways(rates[2],level));
}
fn impostorMarchAll(starts: mat4x4f,rates: mat4x4f,weights: ptr<function,vec3f>) -> vec3f {
let a=impostorMarch(starts[0],rates[0],rates[3],starts[3].w,starts[3].x);
let b=impostorMarch(starts[1],rates[1],rates[3],starts[3].w,starts[3].y);
let c=impostorMarch(starts[2],rates[2],rates[3],starts[3].w,starts[3].z);
(*weights)=vec3f(a.y,b.y,c.y)/(a.y + b.y + c.y);
return vec3f(a.x,b.x,c.x);
}
fn impostorReweigh(starts: mat4x4f,rates: mat4x4f,taps: mat4x4f,ray: vec3f,own: vec3f,along: vec3f,given: vec3f) -> vec3f {
let level=starts[3].w;
let alphas=vec3f(taps[0].z,taps[1].z,taps[2].z);
let found=dot(own,given*alphas)/max(dot(given,alphas),0.000001);
let lack=(vec3f(impostorLargest(vec4f(alphas*sign(given),0.0))) - alphas)*sign(given);
let doubt=lack*abs(along - vec3f(found))/impostorLeeway(rates,level);
let trust=vec3f(impostorTrustInMiss(starts[0],rates[0],rates[3],level,found,doubt.x)*impostorTrustInFace(taps[0].xy,alphas.x,level,ray),
impostorTrustInMiss(starts[1],rates[1],rates[3],level,found,doubt.y)*impostorTrustInFace(taps[1].xy,alphas.y,level,ray),
impostorTrustInMiss(starts[2],rates[2],rates[3],level,found,doubt.z)*impostorTrustInFace(taps[2].xy,alphas.z,level,ray));
var weights=given*trust/(vec3f(1.0) + 7.0*lack*max(own - vec3f(found),vec3f(0.0)));
let dissent=abs(alphas - vec3f(dot(weights,alphas)/dot(weights,vec3f(1.0))));
weights /= vec3f(1.0) + 30.0*max(dissent - vec3f(0.55),vec3f(0.0));
return weights*(dot(starts[3].xyz,vec3f(1.0))/dot(weights,vec3f(1.0)));
}
fn impostorTraceInto(starts: mat4x4f,rates: mat4x4f,ray: vec3f,color: ptr<function,vec4f>,height: ptr<function,f32>,weights: ptr<function,vec3f>) -> mat4x4f {
let level=starts[3].w;
var own: vec3f;
var along: vec3f;
if (impostor.style.x > 2.5) {
own=impostorMarchAll(starts,rates,weights);
let leeway=impostorLeeway(rates,level);
along=own + clamp(0.3*(vec3f(dot(own,(*weights))) - own),-leeway,leeway);
} else {
along=impostorStep(starts,rates);
(*weights)=select(vec3f(starts[3].x,0.0,0.0),starts[3].xyz,impostor.style.x > 0.5);
}
var uvA: vec2f;
var uvB=vec2f(0.0);
var uvC=vec2f(0.0);
let a=impostorColorAt(starts[0],rates[0],rates[3],level,along.x,&uvA);
var b=vec4f(0.0);
var c=vec4f(0.0);
if (impostor.style.x > 0.5) {
b=impostorColorAt(starts[1],rates[1],rates[3],level,along.y,&uvB);
c=impostorColorAt(starts[2],rates[2],rates[3],level,along.z,&uvC);
}
if (impostor.style.x > 2.5) {
(*weights)=impostorReweigh(starts,rates,mat4x4f(vec4f(uvA,a.a,0.0),vec4f(uvB,b.a,0.0),vec4f(uvC,c.a,0.0),vec4f(0.0)),ray,own,along,(*weights));
}
let shares=(*weights)*vec3f(a.a,b.a,c.a);
let coverage=shares.x + shares.y + shares.z;
let parts=shares/max(coverage,0.000001);
(*color)=vec4f(a.rgb*parts.x + b.rgb*parts.y + c.rgb*parts.z,coverage);
(*height)=dot(along,parts);
return mat4x4f(vec4f(uvA,shares.x,level),vec4f(uvB,shares.y,level),vec4f(uvC,shares.z,level),vec4f(0.0));
}
struct ImpostorTraced {
color: vec4f,
height: f32,
weights: vec3f,
taps: mat4x4f,
}
fn impostorTrace(starts: mat4x4f,rates: mat4x4f,ray: vec3f) -> ImpostorTraced {
var color: vec4f;
var height: f32;
var weights: vec3f;
let taps=impostorTraceInto(starts,rates,ray,&color,&height,&weights);
return ImpostorTraced(color,height,weights,taps);
}
fn impostorMayBeSolid(starts: mat4x4f,rates: mat4x4f) -> bool {
var uv: vec2f;
let along=select(impostorSurfaceAt(starts[0],rates[0],rates[3],starts[3].w,starts[0].z),starts[0].z,impostor.style.x < 1.5);
return impostorTap(starts[0],rates[0],rates[3],starts[3].w,along,&uv).a > 0.5;
}
fn impostorMeanNormal(taps: mat4x4f) -> vec3f {
var sum=impostorNormalAt(taps[0].xy,taps[0].w)*taps[0].z;
if (impostor.style.x > 0.5) { sum += impostorNormalAt(taps[1].xy,taps[1].w)*taps[1].z + impostorNormalAt(taps[2].xy,taps[2].w)*taps[2].z; }
return sum*(impostor.maps.x/max(taps[0].z + taps[1].z + taps[2].z,0.000001));
}
fn impostorSample(map: texture_2d<f32>,taps: mat4x4f) -> vec3f {
var sum=textureSampleLevel(map,impostorSampler,taps[0].xy,taps[0].w).rgb*taps[0].z;
if (impostor.style.x > 0.5) { sum += textureSampleLevel(map,impostorSampler,taps[1].xy,taps[1].w).rgb*taps[1].z + textureSampleLevel(map,impostorSampler,taps[2].xy,taps[2].w).rgb*taps[2].z; }
return sum/max(taps[0].z + taps[1].z + taps[2].z,0.000001);
}
fn impostorPlacedTaps(taps: mat4x4f,place: vec4f) -> mat4x4f {
return mat4x4f(vec4f(impostorPlaced(taps[0].xy,place),taps[0].zw),vec4f(impostorPlaced(taps[1].xy,place),taps[1].zw),
vec4f(impostorPlaced(taps[2].xy,place),taps[2].zw),taps[3]);
}
fn impostorCutoff(level: f32) -> f32 {
let distances=abs(vec4f(3.0*max(level,0.0)/max(impostor.tile.z,1.0)) - vec4f(0.0,1.0,2.0,3.0));
return max(dot(impostor.cutoffs,max(vec4f(1.0) - distances,vec4f(0.0))),0.001);
}
fn impostorAlpha(coverage: f32,taps: mat4x4f,samples: f32,noise: f32) -> f32 {
let style=select(0.0,impostor.style.w,samples > 0.5);
if (style > 2.5) { return coverage; }
if (style > 1.5) { return select(0.0,1.0,coverage > noise); }
if (style > 0.5 && samples > 1.5) { return floor(coverage*samples + 0.5)/samples; }
return step(impostorCutoff(taps[0].w),coverage);
}
fn impostorFacing(meanNormal: vec3f,light: vec3f) -> f32 {
let mean=dot(meanNormal,light);
let size=min(length(meanNormal),1.0);
let variance=0.3*(1.0 - size*size)*max(1.0 - mean*mean/max(size*size,0.001),0.0);
return 0.5*(mean + sqrt(mean*mean + variance));
}
fn impostorLitNormal(meanNormal: vec3f,light: vec3f) -> vec3f {
let facing=min(impostorFacing(meanNormal,light),1.0);
let across=meanNormal - light*dot(meanNormal,light);
return light*facing + (select(impostorRight(light),normalize(across),length(across) > 0.0001))*sqrt(1.0 - facing*facing);
}
fn impostorStandBack(meanNormal: vec3f) -> f32 {
return 0.1*impostor.frame.w*(1.0 - min(1.35*(1.0 - length(meanNormal)),0.45));
}
fn impostorNormalAxes(toWorld: mat4x4f) -> mat4x4f {
let x=normalize(toWorld[0].xyz);
let y=toWorld[1].xyz/length(toWorld[0].xyz);
let z=toWorld[2].xyz/length(toWorld[0].xyz);
let side=sign(dot(cross(x,y),z));
return mat4x4f(vec4f(cross(y,z)*side,0.0),vec4f(cross(z,x)*side,0.0),vec4f(cross(x,y)*side,0.0),vec4f(0.0));
}
fn impostorModelRay(axes: mat4x4f,worldRay: vec3f) -> vec3f {
return normalize(vec3f(dot(axes[0].xyz,worldRay),dot(axes[1].xyz,worldRay),dot(axes[2].xyz,worldRay)));
}
fn impostorWorldNormal(taps: mat4x4f,axes: mat4x4f,gain: vec3f,worldRay: vec3f) -> vec3f {
if (impostor.maps.x <= 0.0) { return normalize(worldRay); }
let mean=impostorMeanNormal(taps) + gain;
let turned=axes[0].xyz*mean.x + axes[1].xyz*mean.y + axes[2].xyz*mean.z;
return normalize(turned + 0.000001*worldRay)*clamp(length(mean),0.001,1.0);
}
fn impostorFindInto(cardPoint: vec3f,eye: vec4f,starts: mat4x4f,rates: mat4x4f,pixelSize: f32,toWorld: mat4x4f,color: ptr<function,vec4f>,meanNormal: ptr<function,vec3f>,position: ptr<function,vec3f>) -> mat4x4f {
var sizedStarts: mat4x4f;
var sizedRates: mat4x4f;
impostorSizeRays(starts,rates,pixelSize,&sizedStarts,&sizedRates);
let ray=impostorRay(cardPoint,eye);
var traced: vec4f;
var height: f32;
var weights: vec3f;
let taps=impostorTraceInto(sizedStarts,sizedRates,ray,&traced,&height,&weights);
let correction=impostorCorrection(eye);
(*color)=vec4f(traced.rgb*correction.w,traced.a);
(*meanNormal)=impostorWorldNormal(taps,impostorNormalAxes(toWorld),correction.xyz,(toWorld*vec4f(ray,0.0)).xyz);
(*position)=(toWorld*vec4f(impostor.frame.xyz + (impostorOrigin(cardPoint,eye) + ray*height)*impostor.frame.w,1.0)).xyz;
return taps;
}
struct ImpostorFound {
color: vec4f,
meanNormal: vec3f,
position: vec3f,
taps: mat4x4f,
}
fn impostorFind(cardPoint: vec3f,eye: vec4f,starts: mat4x4f,rates: mat4x4f,pixelSize: f32,toWorld: mat4x4f) -> ImpostorFound {
var color: vec4f;
var meanNormal: vec3f;
var position: vec3f;
let taps=impostorFindInto(cardPoint,eye,starts,rates,pixelSize,toWorld,&color,&meanNormal,&position);
return ImpostorFound(color,meanNormal,position,taps);
}
fn impostorDrawInto(cardPoint: vec3f,eye: vec4f,pixelSize: f32,toWorld: mat4x4f,color: ptr<function,vec4f>,normal: ptr<function,vec3f>,position: ptr<function,vec3f>) -> mat4x4f {
var starts: mat4x4f;
var rates: mat4x4f;
var meanNormal: vec3f;
impostorCardRaysInto(cardPoint,eye,&starts,&rates);
let taps=impostorFindInto(cardPoint,eye,starts,rates,pixelSize,toWorld,color,&meanNormal,position);
(*normal)=normalize(meanNormal);
return taps;
}
struct ImpostorSurface {
color: vec4f,
normal: vec3f,
position: vec3f,
taps: mat4x4f,
}
fn impostorDraw(cardPoint: vec3f,eye: vec4f,pixelSize: f32,toWorld: mat4x4f) -> ImpostorSurface {
var color: vec4f;
var normal: vec3f;
var position: vec3f;
let taps=impostorDrawInto(cardPoint,eye,pixelSize,toWorld,&color,&normal,&position);
return ImpostorSurface(color,normal,position,taps);
}
fn impostorRoundedDepth(depth: f32,ofRadius: f32) -> f32 {
let unit=exp2(floor(log2(max(abs(ofRadius),0.000000000001))) - 7.0);
return floor(depth/unit + 0.5)*unit;
}
fn impostorDither(pixel: vec2f) -> f32 {
return fract(52.9829189*fract(dot(pixel,vec2f(0.06711056,0.00583715))));
}
fn impostorSeed(origin: vec3f) -> f32 {
let parts=fract(origin*vec3f(0.7549,0.5698,0.4301));
return fract(dot(parts,parts.yzx + vec3f(1.0))*437.585);
}
fn impostorNoise(pixel: vec2f,jitter: vec2f,seed: f32) -> f32 {
return fract(impostorDither(pixel.yx + 99991.0*jitter + vec2f(floor(61.0*seed),0.0)) + 61.0*seed);
}
fn impostorTint(number: f32) -> vec3f {
let above=floor(vec3f(number)/vec3f(65536.0,256.0,1.0));
let encoded=(above - 256.0*vec3f(0.0,above.xy))/255.0;
let base=(encoded + vec3f(0.055))/1.055;
let curved=vec3f(exp2(2.4*log2(base.x)),exp2(2.4*log2(base.y)),exp2(2.4*log2(base.z)));
return mix(encoded/12.92,curved,step(vec3f(0.04045),encoded));
}
fn impostorStandIn(range: f32,farRange: vec2f,pixels: f32,rank: f32,group: f32) -> vec4f {
let kept=clamp((farRange.y - range)/(farRange.y - farRange.x),0.0,1.0);
if (pixels <= 0.0) { return vec4f(1.0,1.0,1.0,kept); }
let octaves=log2(max(2.35*range/pixels,0.001));
let halvings=max(2.0 + octaves*(select(2.0,3.5,octaves < 0.0)),0.0);
let whole=floor(halvings);
let handed=select(whole - halvings,halvings - whole,rank > whole + 0.5);
let count=select(kept*exp2(whole)*(1.0 + handed),0.0,rank < whole - 0.5);
let above=floor(vec4f(group)/vec4f(1.0,32.0,1024.0,32768.0));
let steps=above - 32.0*vec4f(above.yzw,floor(group/1048576.0));
let change=(steps - 32.0*step(vec4f(16.0),steps))*(min(0.5*halvings,1.0)/6.0);
return vec4f(exp2(change.x),exp2(change.y),exp2(change.z),exp2(change.w)*count);
}
fn impostorStretch(eye: vec4f,pixelSize: f32,count: f32,group: f32) -> vec3f {
let isSoft=impostor.style.w > 1.5 && pixelSize > 0.0;
let crowding=select(0.0,floor(group/1048576.0)/3.0,isSoft);
let octaves=log2(max(count,0.000001));
let side=exp2(0.5*octaves - 0.07*crowding*clamp(octaves,0.0,2.0));
let zoom=select(1.0,max(0.8*pixelSize/impostor.frame.w,1.0),isSoft);
if (!isSoft && count < 1.0) { return vec3f(side,side,1.0); }
let height=max(exp2(abs(impostorToEye(eye).y)*log2(side)),zoom);
let width=max(mix(count/height,side,crowding),zoom);
return vec3f(width,height,count*zoom*zoom*zoom/(width*height))/zoom;
}
fn impostorStretched(cardPoint: vec3f,eye: vec4f,stretch: vec3f) -> vec3f {
let offset=cardPoint - impostor.frame.xyz;
let facing=impostorToEye(eye);
let right=impostorRight(facing);
let up=cross(facing,right);
return cardPoint + right*(dot(offset,right)*(stretch.x - 1.0)) + up*(dot(offset,up)*(stretch.y - 1.0));
}
fn impostorLayered(coverage: f32,weights: vec3f) -> f32 {
let layers=weights.x + weights.y + weights.z;
return select(coverage,1.0 - exp2(layers*log2(max(1.0 - coverage/layers,0.0001))),layers > 1.001);
}

fn impostorPlace(uv: vec2f, eye: vec4f, pixelSize: f32) -> vec3f {
  let corner = impostorCorner(uv, eye, pixelSize);
  impostorStarts = corner.starts;
  impostorRates = corner.rates;
  return corner.position;
}
fn impostorTraced(starts: mat4x4f, rates: mat4x4f, ray: vec3f) -> mat4x4f {
  let traced = impostorTrace(starts, rates, ray);
  impostorTaps = traced.taps;
  return mat4x4f(traced.color, vec4f(traced.height), vec4f(), vec4f());
}
fn impostorHalves(first: vec4f, second: vec4f) -> vec4u {
  return vec4u(pack2x16float(first.xy), pack2x16float(first.zw), pack2x16float(second.xy), pack2x16float(second.zw));
}
fn impostorWholes(halves: vec2u) -> vec4f {
  return vec4f(unpack2x16float(halves.x), unpack2x16float(halves.y));
}`;var nt=class extends j.Node{constructor(t,e,s,o,c){super(t);this.values=s;this.earlier=c;this.inputs=o.inputs;this.write=a=>{const r=o.declare(a);c?.build(a);return String.raw({raw:e.map(r)},...s.map(h=>h.build(a,h.getNodeType(a))))}}generate(t,e){return t.format(this.write(t),this.nodeType,e)}};var V=class{get inputs(){return[]}call(t,e){return(s,...o)=>n.nodeObject(new nt(t,s,o,this,e)).toVar()}};var P=class extends V{#t=new WeakMap;#e;constructor({uniforms:t,table:e,glsl:s},o){super();this.#e=qt(s.core);this.textures=Object.fromEntries(_.map(r=>[r,n.texture(t[r].value)]));this.tableAt=r=>n.textureLoad(t.impostorTable.value,n.ivec2(r,o));const c=r=>{if(!C.includes(r))return r.endsWith("Place")?n.vec4(0,0,1,1):n.vec4(1);return/Maps|Channel|Style/.test(r)?n.vec4(...t[r].value):n.uniform(t[r].value)};const a=e?Mt(e).map(r=>Array.isArray(r)?n.vec4(...r):this.tableAt(n.float(r))):N.map(c);this.vectors=Object.fromEntries(N.map((r,h)=>[r,a[h]]));this.vectors.impostorStyle=c("impostorStyle")}get inputs(){return[...Object.values(this.textures),...Object.values(this.vectors)]}declare(t){const e=this.#t.get(t)??{};this.#t.set(t,e);return e[t.shaderStage]??=this.#s(t)}#s(t){const e="isWebGPUBackend"in t.renderer.backend;const s=Object.fromEntries(_.map(a=>[a,this.textures[a].build(t,"property")]));if(e)s.impostorSampler=this.textures.impostorDiffuse.build(t,"sampler");const o=a=>a.replace(/\bimpostor\w+/g,r=>s[r]??r);n.code(o(e?Xt:this.#e)).build(t);const c=C.map(a=>this.vectors[a].build(t,"vec4"));t.addLineFlowCode(e?`impostor = ImpostorParameters(${c})`:C.map((a,r)=>`${a} = ${c[r]}`).join("; "));for(const a of Tt)t.addLineFlowCode(`${a} = ${this.vectors[a].build(t,"vec4")}`);return o}};import*as X from"three/webgpu";import*as St from"three/webgpu";var G=Symbol.for("impostor near mesh");var Kt=Symbol.for("impostor values");var Zt=H(new Float32Array(1),1,1);var it=i=>Reflect.get(i,Kt)??Zt;var{float:at,vec3:Yt,vec4:I}=n;var Jt=`
fn impostorDisplacement(position: vec3f,root: vec3f,height: f32,value: f32,time: f32) -> vec3f {
return vec3f(0.0);
}
fn impostorSurface(position: vec3f,normal: vec3f,color: vec3f,roughness: f32,foliage: f32,value: f32) -> vec4f {
return vec4f(color,roughness);
}


fn impostorLean(root: vec3f,weather: vec4f) -> vec3f {
let wind=vec3f(weather.x,0.0,weather.y);
let parts=fract(root*vec3f(0.7549,0.5698,0.4301));
let phase=fract(dot(parts,parts.yzx + vec3f(1.0))*7.0);
let downwind=dot(root,wind)/max(length(wind),0.000001);
let turns=fract(vec4f(0.11,0.43,0.71,0.57)*weather.z + vec4f(-0.01*downwind,phase,3.0*phase,5.0*phase));
let waves=sin(6.28318531*turns);
return wind*(0.5 + 0.2*waves.x + 0.2*waves.y + 0.1*waves.z) + vec3f(wind.z,0.0,-wind.x)*(0.15*waves.w);
}
fn impostorFoot(frame: vec4f,sway: vec4f) -> vec3f {
return vec3f(frame.x,sway.x,frame.z);
}
fn impostorBlown(y: f32,root: vec3f,height: f32,sway: vec4f,weather: vec4f) -> vec3f {
let up=clamp((y - sway.x)/sway.y,0.0,1.0);
return impostorLean(root,weather)*(sway.z*height*up*(0.5 + 0.5*up));
}
fn impostorOffset(point: vec3f,toWorld: mat4x4f,frame: vec4f,sway: vec4f,weather: vec4f) -> vec3f {
let root=(toWorld*vec4f(impostorFoot(frame,sway),1.0)).xyz;
let height=length(toWorld[1].xyz)*sway.y;
let position=(toWorld*vec4f(point,1.0)).xyz;
return impostorBlown(point.y,root,height,sway,weather) + impostorDisplacement(position,root,height,weather.w,weather.z);
}
fn impostorProbe(index: f32,frame: vec4f,sway: vec4f) -> vec3f {
let side=vec3f(select(0.0,1.0,index == 2.0),0.0,select(0.0,1.0,index == 3.0))*(0.5*frame.w);
return impostorFoot(frame,sway) + side + vec3f(0.0,select(0.75*sway.y,0.0,index == 0.0),0.0);
}
fn impostorThrough(foot: vec3f,crown: vec3f,besideX: vec3f,besideZ: vec3f,frame: vec4f,sway: vec4f) -> mat4x4f {
let x=(besideX - crown)/(0.5*frame.w);
let y=(crown - foot)/(0.75*sway.y);
let z=(besideZ - crown)/(0.5*frame.w);
return mat4x4f(vec4f(x,0.0),vec4f(y,0.0),vec4f(z,0.0),vec4f(foot - x*frame.x - y*sway.x - z*frame.z,0.0));
}
fn impostorBend(toWorld: mat4x4f,frame: vec4f,sway: vec4f,weather: vec4f) -> mat4x4f {
return impostorThrough(impostorOffset(impostorProbe(0.0,frame,sway),toWorld,frame,sway,weather),
impostorOffset(impostorProbe(1.0,frame,sway),toWorld,frame,sway,weather),
impostorOffset(impostorProbe(2.0,frame,sway),toWorld,frame,sway,weather),
impostorOffset(impostorProbe(3.0,frame,sway),toWorld,frame,sway,weather),frame,sway);
}
fn impostorFoliageOf(color: vec3f,rule: vec4f) -> f32 {
return clamp(dot(color,rule.xyz)/(color.r + color.g + color.b + 0.0001) + rule.w,0.0,1.0);
}
fn impostorSpreadNormal(meanNormal: vec3f,sway: vec4f,index: f32) -> vec3f {
let axis=normalize(meanNormal);
let across=normalize(vec3f(axis.z,0.0,0.000001 - axis.x));
let along=max(1.0 - (1.0 - min(length(meanNormal),1.0))*(0.5 + 2.0*fract(0.5*index)),-1.0);
let angle=0.26179939 + 1.04719755*index;
let even=axis*along + (cross(axis,across)*cos(angle) + across*sin(angle))*sqrt(1.0 - along*along);
return normalize(meanNormal + (even - meanNormal)*sqrt(vec3f(1.001) + vec3f(-0.5,1.0,-0.5)*sway.w));
}
fn impostorShareOfLight(color: vec3f) -> f32 {
return max(dot(color,vec3f(0.2126,0.7152,0.0722)),0.0) + 0.0001;
}
fn impostorMeanSurface(position: vec3f,meanNormal: vec3f,color: vec3f,roughness: f32,foliage: f32,value: f32,sway: vec4f,litNormal: ptr<function,vec3f>) -> vec4f {
var sum=vec4f(0.0);
var normals=vec4f(0.0);
for (var index=0; index < 6; index++) {
let normal=impostorSpreadNormal(meanNormal,sway,f32(index));
let surface=impostorSurface(position,normal,color,roughness,foliage,value);
sum += surface;
normals += vec4f(normal,1.0)*impostorShareOfLight(surface.rgb);
}
(*litNormal)=normals.xyz/normals.w;
return sum/6.0;
}
`;var q=class extends V{#t;#e;#s;constructor(t,e){super();this.#t=t;this.#e=n.uniform(new X.Vector3).onObjectUpdate(()=>t.value);this.#s={glsl:n.code(`${e.hooks}
${e.effects}`),wgsl:n.code(Jt)}}declare(t){this.#s["isWebGPUBackend"in t.renderer.backend?"wgsl":"glsl"].build(t);return e=>e}valueAt(t,e=s=>s){if(!this.#t.hooks.displacement&&!this.#t.hooks.surface)return at(0);const s=n.texture(it(new X.Object3D));const o=n.uniform(1).onObjectUpdate(({object:c})=>(s.value=it(e(c)),1));return s.load(n.ivec2(t.mod(n.int(R)),t.div(n.int(R)))).r.mul(o)}offset(t,{toWorld:e,frame:s,sway:o,value:c}){const a=e.mul(I(this.call("vec3")`impostorFoot(${s}, ${o})`,1)).xyz;const r=e.element(1).xyz.length().mul(o.y);const h=this.call("vec3")`impostorBlown(${t.y}, ${a}, ${r}, ${o}, ${I(this.#e,c)})`;const{displacement:l}=this.#t.hooks;return l?h.add(l(e.mul(I(t,1)).xyz,a,r,c,this.#e.z)):h}bend(t){const{frame:e,sway:s}=t;const[o,c,a,r]=[0,1,2,3].map(h=>n.modelWorldMatrixInverse.mul(I(this.offset(this.call("vec3")`impostorProbe(${at(h)}, ${e}, ${s})`,t),0)).xyz);return this.call("mat4")`impostorThrough(${o}, ${c}, ${a}, ${r}, ${e}, ${s})`}surface(t,{position:e,color:s,own:o,rule:c,roughness:a,value:r}){return I(this.#t.hooks.surface?.(e,t,s,a,this.call("float")`impostorFoliageOf(${o}, ${c})`,r)).toVar()}meanSurface(t,e){let[s,o]=[I(0),I(0)];for(let c=0;c<6;c++){const a=this.call("vec3")`impostorSpreadNormal(${t}, ${e.sway}, ${at(c)})`;const r=this.surface(a,e);[s,o]=[s.add(r),o.add(I(a,1).mul(this.call("float")`impostorShareOfLight(${Yt(r.rgb)})`))]}return{surface:s.div(6).toVar(),litNormal:o.xyz.div(o.w)}}};import*as ct from"three/webgpu";var ht=4;var Qt=8;function $t(i,t,e){const s=Math.max(Math.ceil(i/R),1);if(e&&e.image.height<s)e.dispose();const o=e&&e.image.height>=s?e:H(new Float32Array(t*R*s),R,t);o.needsUpdate=true;return{texture:o,values:o.image.data}}var lt=class{#t=new Map;#e=[];#s=new Float32Array(0);#r;#o;#i;largestRadius=0;largestReach=0;constructor(t,e){this.#o=t;this.#i=e;t.addEventListener("dispose",()=>{this.#l();this.#r?.dispose()})}instances(){this.#n();return this.#r}seenBy({elements:t}){this.#n();const e=this.#o.count>16384?3:16;const s=new ct.Vector3(t[2],t[6],t[10]).setLength(e).round();const o=s.toArray().join();const c=this.#t.get(o)??this.#c(s.normalize());this.#t.delete(o);this.#t.set(o,c);return c}countBefore({indices:t,direction:e},s){let[o,c]=[0,this.#s.length/3];while(o<c){const a=o+c>>1;if(this.#a(t[a],e)>=s)c=a;else o=a+1}return o}footAt({indices:t},e){return new ct.Vector3().fromArray(this.#s,3*t[e])}#a(t,{x:e,y:s,z:o}){return this.#s[3*t]*e+this.#s[3*t+1]*s+this.#s[3*t+2]*o}#c(t){const[e,s]=this.#t.size>=Qt?[...this.#t][0]:[];this.#t.delete(e??"");const o=new Float32Array(this.#s.length/3);for(let r=0;r<o.length;r++)o[r]=this.#a(r,t);const{texture:c,values:a}=$t(o.length,1,s?.texture);rt(o,a);return{texture:c,indices:a,direction:t}}#l(){for(const{texture:t}of this.#t.values())t.dispose();this.#t.clear()}#n(){const{instanceMatrix:t,instanceColor:e,geometry:s}=this.#o;const o=Math.min(this.#o.count,t.count);const c=s.getAttribute("impostorSlot");const a=[o,...[t,e,c].flatMap(u=>[u,u?.version])];if(a.every((u,m)=>u===this.#e[m]))return;this.#e=a;const{texture:r,values:h}=$t(ht*o,4,this.#r);const[l,f]=[t.array,e?.array];let w=this.#s.length!==3*o;if(w)this.#s=new Float32Array(3*o);let p=0;for(let u=0,m=0;u<o;u++,m+=16){const y=c?.array[u]??0;const{pivot:M,radius:T}=this.#i[y];for(let d=0;d<3;d++){for(let x=0;x<4;x++)h[m+4*d+x]=l[m+4*x+d];h[m+12+d]=f?f[3*u+d]:1;const $=Math.fround(l[m+d]*M[0]+l[m+4+d]*M[1]+l[m+8+d]*M[2]+l[m+12+d]);w||=$!==this.#s[3*u+d];this.#s[3*u+d]=$;const O=T*T*(l[m+4*d]**2+l[m+4*d+1]**2+l[m+4*d+2]**2);if(O>p)p=O}h[m+15]=y}if(w)this.#l();this.#r=r;this.largestRadius=Math.sqrt(p);this.largestReach=this.largestRadius*this.#i.reduce((u,{radius:m,reach:y})=>Math.max(u,y/m),0)}};var K=class{#t=new WeakMap;#e;constructor(t){this.#e=t}of(t){const e=this.#t.get(t)??new lt(t,this.#e);this.#t.set(t,e);return e}};import*as E from"three/webgpu";var{Fn:mt,mat4:Rt,uniform:te,vec4:ut}=n;var ft=[0,1,2,3].map(i=>`impostorInstance${i}`);var ee=Symbol.for("impostor: the nodes that a material came with");function se(i){if(!(i instanceof E.InstancedMesh))return;const t=new E.InstancedInterleavedBuffer(i.instanceMatrix.array,16);Object.defineProperty(t,"version",{get:()=>i.instanceMatrix.version});const{attributes:e,index:s,groups:o,drawRange:c,morphAttributes:a,boundingBox:r,boundingSphere:h}=i.geometry;i.geometry=Object.assign(new E.BufferGeometry,{attributes:{...e},index:s,groups:o,drawRange:c,morphAttributes:a,boundingBox:r,boundingSphere:h});ft.forEach((l,f)=>i.geometry.setAttribute(l,new E.InterleavedBufferAttribute(t,4,4*f)))}var oe=mt(({geometry:i})=>i.hasAttribute(ft[0])?Rt(...ft.map(t=>n.attribute(t,"vec4"))):Rt(new E.Matrix4),"mat4");function pt(i,{frame:t,share:e,viewer:s,range:o}){const c=s.distance(i.mul(ut(t.xyz,1)).xyz).div(i.mul(ut(0,e,0,0)).length());return c.sub(o.x).div(o.y.sub(o.x)).saturate()}var Z=(i,t)=>te(t).onObjectUpdate(({object:e})=>(e[G]??e.geometry[G])?.uniforms[i].value??t);var Y=class{#t=new Set;#e;#s;constructor(t,e){this.#e=t;this.#s=e}fadeOut(t,e){se(t);for(const s of[t,t.geometry])Reflect.set(s,G,e);for(const s of[t.material].flat().filter(o=>!this.#t.has(o))){this.#t.add(s);this.#r(s)}}restyle(){for(const t of this.#t)this.#r(t)}#r(t){const{positionNode:e,roughnessNode:s}=t[ee]??={positionNode:t.positionNode??null,roughnessNode:t.roughnessNode??null};const[o,c,a]=["Frame","Sway","Foliage"].map(m=>Z(`impostor${m}`,new E.Vector4(0,1,0,0)));const[r,h]=[Z("impostorViewer",new E.Vector3),Z("impostorFadeRange",new E.Vector2(1e30,2e30))];const l=n.modelWorldMatrix.mul(oe());const f=this.#s.valueAt(n.int(n.instanceIndex));const w=n.screenCoordinate.xy.dot(n.vec2(.06711056,.00583715)).fract().mul(52.9829189).fract();const p=mt(()=>{const m=this.#s.offset(n.positionGeometry,{toWorld:l.toVar(),frame:o,sway:c,value:f});return(e??n.positionLocal).add(n.modelWorldMatrixInverse.mul(ut(m,0)).xyz)},"vec3");const u=mt(({geometry:m})=>{const y=t.vertexColors&&m.hasAttribute("color")?n.materialColor.rgb.mul(n.vertexColor().rgb):n.materialColor.rgb;const M={position:n.positionWorld,color:n.diffuseColor.rgb,own:y,rule:a,roughness:n.float(s??n.materialRoughness),value:F(f)};const T=this.#s.surface(n.normalWorld,M);n.diffuseColor.rgb.assign(T.rgb);return T.w},"float");Object.assign(t,{maskNode:w.greaterThanEqual(F(pt(l,{frame:o,share:Z("impostorShare",1),viewer:r,range:h}))),positionNode:this.#e.moves?p():e,roughnessNode:this.#e.colors?u():s,impostorNodes:`nodes ${o.id}`,needsUpdate:true})}};import*as dt from"three/webgpu";var re=["geometry","layers","frustumCulled","isInstancedMesh","instanceMatrix","instanceColor","morphTexture","boundingSphere","boundingBox","getMatrixAt","getColorAt"];var U=class extends dt.Mesh{constructor(t,e){super(t,e);this.name="impostor depth";this.matrixAutoUpdate=false;this.follow("renderOrder",()=>Number.MAX_SAFE_INTEGER);for(const s of re)this.follow(s,o=>Reflect.get(o,s));this.drawnCount=void 0;this.follow("count",s=>this.drawnCount??s.count);for(const s of["castShadow","receiveShadow"])this.follow(s,()=>false);this.follow("material",s=>Reflect.get(s.material,"solidMaterial")??e);this.follow("visible",({material:s,material:{visible:o,opacity:c,depthTest:a,colorWrite:r}})=>"solidMaterial"in s&&o&&a&&r&&c>=1)}follow(t,e){const s=Reflect.get(this,t);const o=()=>this.parent instanceof dt.Mesh?e(this.parent):s;Object.defineProperty(this,t,{get:o,set(){},configurable:true})}raycast(){}dispose(){}setMatrixAt(){}setColorAt(){}computeBoundingBox(){}computeBoundingSphere(){}};var{cameraProjectionMatrix:L,float:J,Fn:b,mat4:B,select:ne,uniform:W,varying:D,vec3:Q,vec4:g}=n;var Nt=parseInt(v.REVISION);function bt(i){const[t,e,s]=[0,1,2].map(o=>i.element(o).xyz);return n.mat3(...[e.cross(s),s.cross(t),t.cross(e)].map(o=>o.div(t.cross(e).dot(s)))).transpose()}var gt=i=>b(({renderer:t,camera:e})=>{if(t.logarithmicDepthBuffer){return n[e.isPerspectiveCamera?"viewZToLogarithmicDepth":"viewZToOrthographicDepth"](i.z,n.cameraNear,n.cameraFar)}const s=L.mul(g(i,1)).toVar();const o=t.coordinateSystem===v.WebGPUCoordinateSystem||t.reversedDepthBuffer;return o?s.z.div(s.w):s.z.div(s.w).mul(.5).add(.5)},"float")();function ie(i){const t=Nt===180&&i.backend.isWebGLBackend&&i.samples<=1;return t?1:Math.max((i.getRenderTarget()??i).samples,1)}var xt=class extends v.PhysicalLightingModel{constructor(t,e,s){super();this.impostor={core:t,meanNormal:e,passing:s}}direct(t,e){const{core:s,meanNormal:o,passing:c}=this.impostor;n.normalView.assign(s.call("vec3")`impostorLitNormal(${o}, ${t.lightDirection})`);super.direct(t,e);n.normalView.assign(o.normalize());const a=s.call("float")`impostorFacing(-${o}, ${t.lightDirection})`;t.reflectedLight.directDiffuse.addAssign(t.lightColor.mul(n.diffuseColor.rgb).mul(a.mul(c).div(Math.PI)))}};function ae(i){return i.getRenderTarget()?.viewport.w??i.getViewport(new v.Vector4).w*i.getPixelRatio()}function Ot(i){return Object.assign(i,{setupPosition:()=>n.positionLocal.assign(n.subBuild(i.positionNode,"POSITION","vec3")),setupDiffuseColor:()=>n.diffuseColor.assign(g(i.colorNode??Q(0),i.opacityNode??1))})}var At=i=>i instanceof U?i.parent:i;var zt=class{#t;#e;#s;#r;#o;#i;#a;#c;#l=new Set;#n=Ot(new v.MeshBasicNodeMaterial({side:v.DoubleSide,colorWrite:false}));constructor(t){this.#t=t;this.#o=t.cards;this.#e=t.uniforms;this.#s=new K(t.slots);this.#r=t.table;this.#i=Boolean(t.settings.transparent);this.#a=new q(t.effects,t.glsl);this.#c=new Y(t.effects,this.#a);this.material=this.#h(new v.MeshStandardNodeMaterial(t.settings));this.material.addEventListener("dispose",()=>this.#n.dispose());this.restyle()}checkHooks({glsl:t}){if(t)throw new Error("WebGPURenderer takes hooks as TSL functions, in `displacement` and `surface`; text is for WebGLRenderer")}restyle(){for(const e of this.#l)this.#m(e);const t=this.#u(this.#n);this.#n.depthNode=b(()=>{t.core.call("bool")`(${t.color.a} >= IMPOSTOR_SOLID)`.and(t.isShown).not().discard();return gt(t.core.call("vec3")`(${t.position} - ${t.ray} * IMPOSTOR_SOLID_SETBACK)`)},"float")();this.#n.needsUpdate=true;this.#c.restyle()}prepareCard(t){if(this.#i)t.add(new U(t.geometry,this.#n))}fadeOut(t,e){this.#c.fadeOut(t,e)}#h(t){const e=()=>{const s=new v.MeshStandardNodeMaterial().copy(t);v.MeshStandardMaterial.prototype.copy.call(s,t);return this.#m(this.#h(s))};this.#l.add(t);return this.#t.counted(Object.assign(Ot(t),{clone:e,solidMaterial:this.#n}))}#m(t){const e=this.#u(t);this.#x(t,e);t.depthNode=b(s=>{e.alpha.greaterThan(.002).and(e.isShown).not().discard();if(!s.material.isShadowPassMaterial)return gt(e.position);const o=e.core.call("float")`(impostorStandBack(${e.meanNormal}) / ${e.core.vectors.impostorFrame}.w)`.mul(e.ray.length());return gt(e.position.add(ne(L.element(3).w.equal(1),Q(0,0,-1),e.position.normalize()).mul(o)))},"float")();return Object.assign(t,{needsUpdate:true})}#f(){const[t,e]=[0,1].map(()=>n.texture(H(new Float32Array(4),1,4)));const s=h=>this.#i&&!h.isShadowPassMaterial;const o=W(1).onObjectUpdate(({renderer:h,object:l,camera:f,material:w})=>{const p=At(l);if(this.#o){const u=this.#o.seenBy(f,p.matrixWorld);[t.value,e.value,p.geometry.instanceCount]=[this.#o.instances,u.order,u.list.count]}else if(p instanceof v.InstancedMesh){const u=this.#s.of(p);t.value=u.instances();if(s(w))e.value=u.seenBy(new v.Matrix4().multiplyMatrices(f.matrixWorldInverse,p.matrixWorld)).texture}return ae(h)});const c=(h,l)=>{const f=n.int(h===t&&this.#o?this.#o.instances.image.width:R);return h.load(n.ivec2(l.mod(f),l.div(f)))};const a=b(({object:h,material:l})=>{const f=n.int(n.instanceIndex);return this.#o||h.isInstancedMesh&&s(l)?n.int(c(e,f).r):f},"int")().toVar();const r=b(({object:h})=>{if(!h.isInstancedMesh&&!this.#o)return B(g(1,0,0,0),g(0,1,0,0),g(0,0,1,0),g(1,1,1,this.#r?n.attribute("impostorSlot","float"):0));const l=a.mul(n.int(ht)).toVar();return B(...[0,1,2,3].map(f=>c(t,l.add(n.int(f)))))},"mat4")().toVar();return{columns:r,index:a,height:o}}#p(t){const{columns:e,index:s,height:o}=this.#f();const c=B(e.element(0),e.element(1),e.element(2),g(0,0,0,1)).transpose().toVar();const a=e.element(3);const r=a.y.div(16384).floor();const h=this.#o?a.y.sub(r.mul(16384)):a.w;const l=new P(this.#t,h);const f=this.#o&&this.#d(l,c,r,a);const w=f?l.call("vec3")`impostorTint(${a.x})`.mul(f.xyz):a.xyz;const{impostorFrame:p,impostorSway:u,impostorSwitch:m}=l.vectors;const[y,M]=[n.modelWorldMatrix.mul(c).toVar(),this.#a.valueAt(s,At)];const T=this.#t.effects.moves?l.call("mat4")`(${c} + ${this.#a.bend({toWorld:y,frame:p,sway:u,value:M})})`:c;const d=n.modelViewMatrix.mul(T).toVar();const $=bt(d).toVar();const O=L.element(3).w.equal(1);const x=l.call("vec4")`impostorEye(${$.mul(d.element(3).xyz.negate())}, ${$.element(2)}, ${O})`;const k=L.mul(d.mul(g(p.xyz,1))).w;const tt=l.call("float")`impostorPixelSize(${k}, ${L.element(1).y.mul(o)}, ${$.element(0)}, ${$.element(1)})`;const It=b(S=>S.material.isShadowPassMaterial?tt.min(p.w):tt,"float")();const et=l.call("vec3")`impostorPlace(${this.#r?l.tableAt(n.uv().x.add(N.length)).xy:n.uv()}, ${x}, ${It})`;const Ht=b(S=>S.material.isShadowPassMaterial?J(0):tt,"float")();const st=f&&l.call("vec3")`impostorStretch(${x}, ${Ht}, ${f.w}, ${a.w})`.mul(f.w.sign());const ot=st?l.call("vec3")`impostorStretched(${et}, ${x}, ${st})`:et;t.positionNode=b(S=>{const A=T.mul(g(ot,1)).xyz;return Nt<185&&S.material.isShadowPassMaterial&&!this.#o?bt(c).mul(A.sub(c.element(3).xyz)):A},"vec3")();const vt=(S,A=J(1))=>{const[Dt,_t,jt,yt]=[0,1,2,3].map(Gt=>l.call("vec4",et)([`${S}[${Gt}]`]));return B(D(Dt),D(_t),D(jt),F(g(yt.xyz.mul(A),yt.w)))};const Lt=d.mul(g(p.xyz.add(l.call("vec3")`impostorOrigin(${ot}, ${x})`.mul(p.w)),1)).xyz;const kt=d.mul(g(l.call("vec3")`impostorRay(${ot}, ${x})`.mul(p.w),0)).xyz;const Ct=l.call("mat4")`impostorNormalAxes(${n.modelViewMatrix.mul(c)})`;const wt=l.call("vec4")`impostorCorrection(${x})`;const[Ft,Vt,Pt]=["x","y","z"].map((S,A)=>g(Ct.element(A).xyz,wt[S]));const[Ut,Bt]=[this.#e.impostorViewer,this.#e.impostorFadeRange].map(S=>W(S.value));const Wt=g(w.mul(wt.w),pt(y,{frame:p,share:m.x,viewer:Ut,range:Bt}));return{starts:vt("impostorStarts",st?.z),rates:vt("impostorRates"),originAndSlot:D(g(Lt,h.add(.25).add(M.mul(.5)))),rayAndSeed:D(g(kt,l.call("float")`impostorSeed(${n.modelWorldMatrix.mul(c.element(3)).xyz})`)),halves:[[Ft,Vt],[Pt,Wt]].map(([S,A])=>F(l.call("uvec4")`impostorHalves(${S}, ${A})`))}}#d(t,e,s,o){const{impostorViewer:c,impostorFarRange:a,impostorMagnification:r}=this.#e;const h=W(c.value).distance(n.modelWorldMatrix.mul(e).mul(g(t.vectors.impostorFrame.xyz,1)).xyz);const l=o.z.mul(n.reference("value","float",r));return t.call("vec4")`impostorStandIn(${h}, ${W(a.value)}, ${l}, ${s}, ${o.w})`}#u(t){const{starts:e,rates:s,originAndSlot:o,rayAndSeed:c,halves:a}=this.#p(t);const r=new P(this.#t,o.w);const[h,l,f,w]=a.flatMap(({xy:x,zw:k})=>[x,k]).map(x=>r.call("vec4")`impostorWholes(${x})`);const[p,u]=[B(h,l,f,g(0)).toVar(),c.xyz];const m=r.call("mat4")`impostorTraced(${e}, ${s}, impostorModelRay(${p}, ${u}))`;const y=m.element(0);const M=this.#o?g(y.rgb,r.call("float")`impostorLayered(${y.a}, ${e.element(3).xyz})`):y;const T=W(1).onRenderUpdate(({renderer:x})=>ie(x));const d=b(x=>x.material.isShadowPassMaterial?J(0):T,"float")();const $=L.element(2).xy.add(L.element(3).xy);const O=r.call("float")`impostorNoise(${n.screenCoordinate.xy}, ${$}, ${c.w})`;return{core:r,surface:m,color:M,ray:u,tint:w.xyz,isShown:r.call("float")`impostorDither(${n.screenCoordinate.xy})`.lessThan(w.w),position:o.xyz.add(u.mul(m.element(1).x)),value:o.w.fract().mul(2).sub(.5).saturate(),bakedNormal:r.call("vec3",m)`impostorWorldNormal(impostorTaps, ${p}, ${Q(0)}, ${u})`,meanNormal:r.call("vec3",m)`impostorWorldNormal(impostorTaps, ${p}, ${Q(h.w,l.w,f.w)}, ${u})`,alpha:r.call("float")`impostorAlpha(${M.a}, impostorTaps, ${d}, ${O})`}}#g({core:t,color:e,tint:s,meanNormal:o,bakedNormal:c,position:a,value:r},h){const l=n.materialColor.rgb.mul(e.rgb).mul(s).toVar();if(!this.#t.effects.colors)return{albedo:l,roughness:h,meanNormal:o};const f={position:n.cameraWorldMatrix.mul(g(a,1)).xyz,color:l,own:e.rgb,rule:t.vectors.impostorFoliage,sway:t.vectors.impostorSway,roughness:h,value:r};const{surface:w,litNormal:p}=this.#a.meanSurface(n.cameraWorldMatrix.mul(g(c,0)).xyz.toVar(),f);return{albedo:w.rgb,roughness:w.w,meanNormal:o.add(n.cameraViewMatrix.mul(g(p,0)).xyz).sub(c).toVar()}}#x(t,e){const{core:s,surface:o,alpha:c,position:a}=e;const r=k=>s.call("vec3",o)([`impostorSample(${k}, impostorPlacedTaps(impostorTaps, ${k}Place))`]);const[,h,l,f]=this.#e.impostorMaps.value;const w=s.vectors.impostorMaps;const{impostorFinish:p,impostorEmission:u}=s.vectors;const m=h>0?n.mix(p.xyz,r("impostorOrm"),w.y):p.xyz;const[{albedo:y,roughness:M,meanNormal:T},d]=[this.#g(e,n.materialRoughness.mul(m.g)),p.w];const $=l>0?u.xyz.add(r("impostorEmissive").mul(w.z)):u.xyz;const O=n.reference("value","float",this.#e.impostorBacklight);const x=f>0?r("impostorTranslucency").g.mul(O).mul(w.w):J(0);Object.assign(t,{colorNode:y.mul(d.oneMinus()),opacityNode:this.#i||t.alphaToCoverage?n.materialOpacity.mul(c):null,normalNode:T.normalize(),aoNode:m.r,roughnessNode:M,metalnessNode:n.materialMetalness.mul(m.b).max(d),emissiveNode:n.materialEmissive.add($.mul(n.materialReference("emissiveIntensity","float"))).add(y.mul(d)),receivedShadowPositionNode:n.cameraWorldMatrix.mul(g(a,1)).xyz,setupLightingModel:()=>new xt(s,T,x)})}};export{zt as NodeMaterials};
