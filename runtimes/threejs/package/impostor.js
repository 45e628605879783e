// Impostors for three.js, with WebGLRenderer or WebGPURenderer: lit, instanced, and casting and receiving shadows.
// impostor.d.ts describes what it exports.
// This file is generated, and so must not be edited.

import*as g from"three";var Q=256;var Fe=31;var Ce=3;var Pe=2**21-1;var Ms=16384;function Os(r){const t=[r];for(let e=r;e.length>6;t.push(e)){const o=e;e=new Float32Array(6*Math.ceil(o.length/12)).map((s,i)=>{const n=2*i-i%6;return(i%6<3?Math.min:Math.max)(o[n],o[n+6]??o[n])})}return t}function Z(r,t,e){let o=0;for(let s=0;s<3;s++)o+=Math.max(r[6*t+s]-e[s],e[s]-r[6*t+3+s],0)**2;return Math.sqrt(o)}var $=(r,t,e)=>Math.sqrt((r[4*t]-e[0])**2+(r[4*t+1]-e[1])**2+(r[4*t+2]-e[2])**2);var St=class r{assets=[];layers=[];count=0;version=0;constructor(t){const e=c=>t.getUint32(c,true);const o=(c,l)=>new Float32Array(l).map((f,h)=>t.getFloat32(c+4*h,true));if(e(0)!==1280331081||e(4)!==1)throw new RangeError("it is not version 1 of a file of placements");let s=16;for(;this.assets.length<e(8);s+=24){this.assets.push({center:[...o(s,3)],radius:o(s+12,1)[0],slot:e(s+16),switchPixels:e(s+20)})}let i=s+12*e(12);for(;this.layers.length<e(12);s+=12){const[c,[l,f]]=[e(s),o(s+4,2)];const h=o(i,6*Math.ceil(c/Q));this.layers.push({first:this.count,count:c,radius:l,grain:f,reach:0,boxes:Os(h)});this.count+=c;i+=h.byteLength}const n=c=>Ce*(c.count>>2);let a=i+Fe*this.count;if(t.byteLength!==this.layers.reduce((c,l)=>c+n(l),a))throw new RangeError("its length is not that of its placements");this.width=Math.max(2**Math.ceil(Math.log2(4*this.count)/2),4);this.texels=new Float32Array(4*this.width*Math.ceil(4*this.count/this.width));this.spheres=new Float32Array(4*this.count);this.reaches=new Float32Array(this.count);this.assetOf=new Uint16Array(this.count);this.hidden=new Uint8Array(this.count);for(const c of this.layers){this.#t(c,t,i,a);a+=n(c)}}#t(t,e,o,s){const{texels:i,spheres:n}=this;const[a]=t.boxes;for(let c=0;c<t.count;c++){const l=t.first+c;const[f,h,p]=[o+Fe*l,16*l,6*Math.floor(c/Q)];const m=e.getUint32(f,true);const u=e.getUint32(f+4,true);const{center:d,radius:w,slot:S,switchPixels:x}=this.assets[this.assetOf[l]=e.getUint16(f+26,true)];const b=t.radius/w/32767;let[G,F,wt]=[0,0,0];for(let M=0;M<3;M++){const Gt=(M===0?m:M===1?m>>>21|u<<11:u>>>10)&Pe;const K=a[p+M]+Gt/Pe*(a[p+3+M]-a[p+M]);const ft=i[h+4*M]=b*e.getInt16(f+8+2*M,true);const R=i[h+4*M+1]=b*e.getInt16(f+14+2*M,true);const I=i[h+4*M+2]=b*e.getInt16(f+20+2*M,true);i[h+4*M+3]=K-ft*d[0]-R*d[1]-I*d[2];n[4*l+M]=K;G+=ft*ft;F+=R*R;wt+=I*I}n[4*l+3]=w*Math.sqrt(Math.max(G,F,wt));t.reach=Math.max(t.reach,this.reaches[l]=2*w*Math.sqrt(F)/x);i[h+12]=e.getUint32(f+27)&16777215;i[h+13]=S+Ms*(31-Math.clz32(c===0?t.count:c&-c));i[h+14]=t.grain;if(c%4===0&&c+4<=t.count)i[h+15]=e.getUint32(s+Ce*c/4-1,true)>>>8}}copy(){return Object.assign(Object.create(r.prototype),this,{hidden:this.hidden.slice()})}forEachIn(t,e){const o=(s,i,n)=>{if(6*n>=s.boxes[i].length||!t(s,s.boxes[i],n))return;if(i>0)return void[0,1].forEach(a=>o(s,i-1,2*n+a));for(let a=n*Q;a<Math.min((n+1)*Q,s.count);a++)e(s.first+a)};for(const s of this.layers)o(s,s.boxes.length-1,0)}};var De=11;function vt(r,t){const e=new Int32Array(r.buffer,r.byteOffset,r.length);const o=new Uint32Array(r.length);let[s,i]=[new Uint32Array(r.length),new Uint32Array(r.length)];for(let a=0;a<r.length;a++){o[a]=Number.isNaN(r[a])?0:e[a]^(e[a]>>31|2147483648);s[a]=a}const n=(1<<De)-1;for(let a=0;a<32;a+=De){const c=new Uint32Array(n+2);for(let l=0;l<o.length;l++)c[1+(o[l]>>>a&n)]++;for(let l=1;l<=n;l++)c[l]+=c[l-1];for(let l=0;l<o.length;l++)i[c[o[s[l]]>>>a&n]++]=s[l];[s,i]=[i,s]}t.set(s)}var Le=8;var Tt=24;var[C,J,ys]=[0,1,2];var Is=32;var ht=1.15;var O=2048;function As(r){const t=Math.log2(2.35/r);return r>0?Math.min(Math.max(Math.floor(2+t*(t<0?3.5:2)),0),30):0}function Kt(r,t,e,o){for(const s of r){let i=s[3]+o;for(let n=0;n<3;n++)i+=s[n]*t[6*e+n+(s[n]>0?3:0)];if(i<0)return false}return true}function Mt(r,t,e,o){for(let s=0,i=4*e;s<r.length;s++){const n=r[s];if(n[0]*t[i]+n[1]*t[i+1]+n[2]*t[i+2]+n[3]<-o)return false}return true}var Rt=class{indices=new Float32Array(O);count=0;slices=[];#t;#e="";#s={count:0,values:new Int32Array(1024),keys:new Float32Array(1024),sizes:new Uint8Array(1024)};#o=[];#r=[new Map,new Map];constructor(t){this.#t=t}update(t,e){const o=JSON.stringify([t,e,this.#t.version]);if(o===this.#e)return false;this.#e=o;this.#s.count=this.#o.length=0;this.#r=[new Map,this.#r[0]];for(const s of this.#t.layers)this.#i(s,s.boxes.length-1,0,t,e);this.#l();return true}#i(t,e,o,s,i){const n=t.boxes[e];if(6*o>=n.length)return;const a=Z(n,o,s.place);const c=s.magnification/a;const l=Math.hypot(n[6*o+3]-n[6*o],n[6*o+4]-n[6*o+1],n[6*o+5]-n[6*o+2]);const f=s.magnification>0?6*(a+l)/s.magnification:0;if(a>s.farLimit||!Kt(i.planes,n,o,t.radius+f))return;const h=As(t.grain*c);if(e>h){this.#i(t,e-1,2*o,s,i);return this.#i(t,e-1,2*o+1,s,i)}const[p,m]=[Q*2**e,2**h];const[u,d]=[t.first+Math.ceil(o*p/m)*m,t.first+Math.min((o+1)*p,t.count)];const w=c>0&&2*t.radius*c<=Le&&a>t.reach*s.magnification*ht;if(!w)return this.#a(u,d,m,s,i);const S=i.eye.map((x,b)=>x-(n[6*o+b]+n[6*o+3+b])/2);this.#c(-this.#o.push(this.#n(u,d,m,S)),Math.hypot(...S),C)}#a(t,e,o,{place:s,magnification:i,farLimit:n,showsMeshes:a},{planes:c,eye:l}){const{spheres:f,reaches:h,hidden:p}=this.#t;for(let m=t;m<e;m+=o){const[u,d]=[f[4*m+3],$(f,m,s)];if(p[m]||d>n||a&&d<.99*h[m]*i)continue;const w=i>0?2*u*i/d:Infinity;if(Mt(c,f,m,u*(1+4/w))){this.#c(m,$(f,m,l),w>Tt?ys:w>Le?J:C)}}}#n(t,e,o,s){const{spheres:i,hidden:n,version:a}=this.#t;const c=Math.hypot(...s);const[l,f,h]=s.map(u=>Math.round(3*u/c));const p=`${t} ${e} ${o} ${l} ${f} ${h} ${a}`;let m=this.#r[1].get(p);if(!m){const u=w=>l*i[4*w]+f*i[4*w+1]+h*i[4*w+2];const d=[];for(let w=t;w<e;w+=o)if(!n[w])d.push(w);m=Float32Array.from(d.sort((w,S)=>u(w)-u(S)))}this.#r[0].set(p,m);return m}#c(t,e,o){const s=this.#s;if(s.count===s.keys.length){const[i,n,a]=[new Int32Array(2*s.count),new Float32Array(2*s.count),new Uint8Array(2*s.count)];i.set(s.values);n.set(s.keys);a.set(s.sizes);Object.assign(s,{values:i,keys:n,sizes:a})}s.values[s.count]=t;s.keys[s.count]=-e;s.sizes[s.count++]=o}#l(){const{count:t,values:e,keys:o,sizes:s}=this.#s;const i=new Float32Array(t);vt(o.subarray(0,t),i);const n=this.#o.reduce((a,c)=>a+c.length-1,t);if(n>this.indices.length)this.indices=new Float32Array(O*Math.ceil(1.25*n/O));this.slices=[];this.count=0;for(let a=0,c=0,l=C;a<t;a++){const f=e[i[a]];if(f>=0)this.indices[this.count++]=f;else this.indices.set(this.#o[-1-f],(this.count+=this.#o[-1-f].length)-this.#o[-1-f].length);l=Math.max(l,s[i[a]]);if(this.count-c<n/Is&&a+1<t)continue;const h=this.slices.at(-1);if(h?.size===l)h.end=this.count;else if(c<this.count)this.slices.push({first:c,end:this.count,size:l});[c,l]=[this.count,C]}}};import*as et from"three";import*as yt from"three";import*as U from"three";var P=(r,t,e)=>Object.assign(new U.DataTexture(r,t,r.length/e/t,e===1?U.RedFormat:U.RGBAFormat,U.FloatType),{needsUpdate:true});var X=Symbol.for("impostor near mesh");var Ve=Symbol.for("impostor values");var _s=3600;var Xt;function bs(){if(Xt===void 0)queueMicrotask(()=>void(Xt=void 0));return Xt??=performance.now()/1e3%_s}var Ot=class{hooks={};isBlown=false;wind=new yt.Vector2;seconds;#t=new yt.Vector3;get value(){return this.#t.set(this.wind.x,this.wind.y,this.seconds??bs())}get moves(){return this.isBlown||Boolean(this.hooks.displacement)||this.defines("impostorDisplacement")}get colors(){return Boolean(this.hooks.surface)||this.defines("impostorSurface")}defines(t){return new RegExp(`\\b${t}\\s*\\(`).test(this.hooks.glsl?.replace(/\/\/.*|\/\*[^]*?\*\//g,"")??"")}reachFor(t){return(this.hooks.reach??0)+.2*t*this.wind.length()}};var qt=P(new Float32Array(1),1,1);var H=r=>Reflect.get(r,Ve)??qt;var Yt=(r,t)=>H(r).image.data[t]??0;function q(r,t,e,o){if(!(Number.isInteger(t)&&t>=0&&t<o))throw new RangeError(`this mesh has no instance ${t}`);if(!(e>=0&&e<=1))throw new RangeError(`an instance's value is from 0 to 1, and not ${e}`);if(Yt(r,t)===Math.fround(e))return;const s=H(r);if(s===qt||s.image.width*s.image.height<o){const n=Math.min(o,O);const a=new Float32Array(n*Math.ceil(o/n));a.set(s.image.data);if(s===qt)r.addEventListener("dispose",()=>H(r).dispose());else s.dispose();Reflect.set(r,Ve,P(a,n,1))}const i=H(r);i.image.data[t]=e;i.needsUpdate=true}function It(r,t){const e=H(r).image.data;e.forEach((o,s)=>q(t,s,o,e.length))}import*as Qt from"three";var Hs=["geometry","layers","frustumCulled","isInstancedMesh","instanceMatrix","instanceColor","morphTexture","boundingSphere","boundingBox","getMatrixAt","getColorAt"];var k=class extends Qt.Mesh{constructor(t,e){super(t,e);this.name="impostor depth";this.matrixAutoUpdate=false;this.follow("renderOrder",()=>Number.MAX_SAFE_INTEGER);for(const o of Hs)this.follow(o,s=>Reflect.get(s,o));this.drawnCount=void 0;this.follow("count",o=>this.drawnCount??o.count);for(const o of["castShadow","receiveShadow"])this.follow(o,()=>false);this.follow("material",o=>Reflect.get(o.material,"solidMaterial")??e);this.follow("visible",({material:o,material:{visible:s,opacity:i,depthTest:n,colorWrite:a}})=>"solidMaterial"in o&&s&&n&&a&&i>=1)}follow(t,e){const o=Reflect.get(this,t);const s=()=>this.parent instanceof Qt.Mesh?e(this.parent):o;Object.defineProperty(this,t,{get:s,set(){},configurable:true})}raycast(){}dispose(){}setMatrixAt(){}setColorAt(){}computeBoundingBox(){}computeBoundingSphere(){}};function $e(r,t,e){r.copy(t,false);if(t.geometry.hasAttribute("impostorSlot"))r.geometry=t.geometry.clone();It(t,r);for(const o of e?t.children:[])if(!(o instanceof k))r.add(o.clone());return r}var Ne=({geometry:r},t)=>r.getAttribute("impostorSlot")?.getX(t)??0;var tt=class r extends et.Mesh{#t;constructor(t,e,o){super(e,o);(this.#t=t).prepare(this)}clone(t=true){return $e(new r(this.#t,this.geometry,this.material),this,t)}raycast(t,e){const o=this.#t.raycasts.hit(t,this.matrixWorld,Ne(this,0));if(o)e.push({...o,object:this})}dispose(){this.dispatchEvent({type:"dispose"})}};var At=class r extends et.InstancedMesh{#t;constructor(t,e,o,s){super(e,o,s);(this.#t=t).prepare(this)}clone(t=true){return $e(new r(this.#t,this.geometry,this.material,this.instanceMatrix.count),this,t)}raycast(t,e){const o=new et.Matrix4;for(let s=0;s<this.count;s++){o.fromArray(this.instanceMatrix.array,16*s).premultiply(this.matrixWorld);const i=this.#t.raycasts.hit(t,o,Ne(this,s));if(i)e.push({...i,object:this,instanceId:s})}}};var Zt=r=>r.startsWith("data:")?"a file that the bundler has inlined":r;async function Jt(r){const t=await fetch(r);const e="with a bundler, import the export's own .js file, which carries the others into a build";if(!t.ok)throw new Error(`${r}: ${t.status} ${t.statusText}; ${e}`);if(t.headers.get("content-type")?.startsWith("text/html"))throw new Error(`${r} is missing, and the server sent a page in its place; ${e}`);return t}var _t=class{#t;#e;constructor(t,e){this.#t=t;this.#e=e}urlOf(t){return Object.hasOwn(this.#e,t)?String(this.#e[t]):new URL(encodeURIComponent(t),this.#t).href}async read(t,e,o){const s=await(await Jt(this.urlOf(t))).arrayBuffer();try{return await o(s)}catch(i){throw new Error(`${Zt(this.urlOf(t))} is not a whole ${e}; export it again`,{cause:i})}}readImage(t){return this.read(t,"image",e=>createImageBitmap(new Blob([e]),{premultiplyAlpha:"none",colorSpaceConversion:"none"}))}};var D={core:`
const float IMPOSTOR_TURN=6.28318531;
const float IMPOSTOR_TEXEL_IN_PIXELS=0.63;
const float IMPOSTOR_SOLID=0.9;
const float IMPOSTOR_SOLID_SETBACK=0.02;
vec2 impostorPlaced(vec2 uv,vec4 place){return place.xy+uv*place.zw;
}
vec3 impostorRight(vec3 direction){float level=length(direction.xz);return level < 0.000001?vec3(1.0,0.0,0.0):vec3(direction.z,0.0,-direction.x)/level;
}
vec2 impostorCell(float index){float row=floor((index+0.5)/impostorGrid.y);return vec2(index-row*impostorGrid.y,row);
}
vec2 impostorFold(vec2 place,float size){return vec2(place.x < 0.0?-1.0:1.0,place.y < 0.0?-1.0:1.0)*(vec2(size)-abs(place.yx));
}
vec3 impostorDirectionAt(float azimuth,float elevation){return vec3(cos(elevation)*sin(azimuth),sin(elevation),cos(elevation)*cos(azimuth));
}
vec3 impostorViewDirection(float index){vec2 cell=impostorCell(index);float last=impostorGrid.y-1.0;if(impostorGrid.x < 1.5){vec2 level=impostorGrid.x < 0.5?vec2(cell.x-cell.y,cell.x+cell.y-last):2.0*cell-vec2(last);float y=last-abs(level.x)-abs(level.y);if(y < 0.0) level=impostorFold(level,last);return normalize(vec3(level.x,y,level.y));}if(impostorGrid.x < 2.5){vec2 turns=(cell+vec2(0.0,0.5))/impostorGrid.y;return impostorDirectionAt(IMPOSTOR_TURN*turns.x,IMPOSTOR_TURN*(0.25-0.5*turns.y));}if(index >=impostorRing.x) return vec3(0.0,1.0,0.0);return impostorDirectionAt(IMPOSTOR_TURN*index/impostorRing.x,impostorRing.y);
}
vec3 impostorClampedSpan(float position){float inside=clamp(position,0.0,impostorGrid.y-1.0);float first=min(floor(inside),impostorGrid.y-2.0);return vec3(first,first+1.0,inside-first);
}
vec3 impostorAzimuthSpan(vec3 direction,float count){float turns=length(direction.xz) < 0.000001?0.0:fract(atan(direction.x,direction.z)/IMPOSTOR_TURN);float first=min(floor(turns*count),count-1.0);return vec3(first,first+1.0 < count?first+1.0:0.0,turns*count-first);
}
vec2 impostorOnOctahedron(vec3 d){if(impostorGrid.x < 0.5){float sum=abs(d.x)+max(d.y,0.0)+abs(d.z);return sum < 0.000001?vec2(1.0):vec2(d.z+d.x,d.z-d.x)/sum;}vec2 level=d.xz/(abs(d.x)+abs(d.y)+abs(d.z));return d.y < 0.0?impostorFold(level,1.0):level;
}
void impostorChooseViews(vec3 direction,out vec4 views,out vec4 weights){float elevation=atan(direction.y,length(direction.xz));vec3 across=impostorAzimuthSpan(direction,impostorGrid.x < 2.5?impostorGrid.y:impostorRing.x);if(impostorGrid.x < 2.5){vec3 down=impostorClampedSpan((0.5-2.0*elevation/IMPOSTOR_TURN)*impostorGrid.y-0.5);if(impostorGrid.x < 1.5){vec2 position=(impostorOnOctahedron(direction)*0.5+vec2(0.5))*(impostorGrid.y-1.0);across=impostorClampedSpan(position.x);down=impostorClampedSpan(position.y);}views=down.xxyy*impostorGrid.y+across.xyxy;weights=mix(vec4(1.0,0.0,1.0,0.0),vec4(0.0,1.0,0.0,1.0),across.z)*mix(vec4(1.0,1.0,0.0,0.0),vec4(0.0,0.0,1.0,1.0),down.z);} else{float top=impostorRing.z*clamp((elevation-impostorRing.y)/(IMPOSTOR_TURN/4.0-impostorRing.y),0.0,1.0);views=vec4(across.xy,impostorRing.x,0.0);weights=vec4(vec2(1.0-across.z,across.z)*(1.0-top),top,0.0);}
}
float impostorLargest(vec4 values){return max(max(values.x,values.y),max(values.z,values.w));
}
float impostorNearestView(vec4 views,vec4 weights){float most=impostorLargest(weights);return weights.x==most?views.x:(weights.y==most?views.y:(weights.z==most?views.z:views.w));
}
void impostorChooseTriangle(vec3 direction,out vec3 views,out vec3 weights){vec4 four;vec4 shares;impostorChooseViews(direction,four,shares);float nearest=impostorNearestView(four,shares);float lead=dot(impostorViewDirection(four.x),impostorViewDirection(four.w))-dot(impostorViewDirection(four.y),impostorViewDirection(four.z));bool joinsFirstAndLast=impostorGrid.x < 2.5 && lead > 0.0001;four=joinsFirstAndLast?four.xwyz:four.yzxw;shares=joinsFirstAndLast?shares.xwyz:shares.yzxw;vec3 corners=vec3(four.xy,shares.z < shares.w?four.w:four.z);vec3 parts=vec3(shares.xy+vec2(min(shares.z,shares.w)),abs(shares.z-shares.w));float most=max(parts.x,max(parts.y,parts.z));views=parts.x==most?corners:(parts.y==most?corners.yzx:corners.zxy);weights=parts.x==most?parts:(parts.y==most?parts.yzx:parts.zxy);if(impostorStyle.x < 0.5){views=vec3(nearest);weights=vec3(1.0,0.0,0.0);}
}
vec4 impostorEye(vec3 camera,vec3 axis,bool orthographic){float billboard=impostorStyle.y;if(billboard < 0.5 && !orthographic) return vec4(camera,1.0);vec3 toward=normalize(orthographic || billboard < 1.5?axis:camera-impostorFrame.xyz);if(billboard < 1.5) return vec4(toward,0.0);if(billboard < 2.5) return vec4(cross(impostorRight(toward),vec3(0.0,1.0,0.0)),0.0);vec4 views;vec4 weights;impostorChooseViews(toward,views,weights);return vec4(impostorViewDirection(impostorNearestView(views,weights)),0.0);
}
vec3 impostorCardPoint(vec2 uv,vec4 eye){vec3 toEye=eye.xyz-impostorFrame.xyz*eye.w;vec3 facing=normalize(toEye);vec3 right=impostorRight(facing);vec3 offset=(right*(2.0*uv.x-1.0)+cross(facing,right)*(1.0-2.0*uv.y))*impostorFrame.w;
if(eye.w > 0.5) return impostorFrame.xyz+offset/max(1.0-impostorFrame.w/length(toEye),0.1);return impostorFrame.xyz+offset+facing*dot(impostorPivot.xyz-impostorFrame.xyz,facing);
}
vec4 impostorViewFrame(vec2 cell){vec2 texels=vec2(2.0*impostorGrid.y,max(impostorGrid.z,2.0));vec4 center=textureLod(impostorFrames,impostorPlaced(vec2(2.0*cell.x+0.5,cell.y+0.5)/texels,impostorFramesPlace),0.0);vec4 size=textureLod(impostorFrames,impostorPlaced(vec2(2.0*cell.x+1.5,cell.y+0.5)/texels,impostorFramesPlace),0.0);vec4 stored=(vec4(center.xz,size.xz)*256.0+vec4(center.yw,size.yw))/257.0;return vec4(stored.xy*2.0-vec2(1.0),max(stored.zw,vec2(0.00001)))*impostorTile.w;
}
float impostorServedElevation(float elevation){float lowest=impostorGrid.x < 0.5?0.0:(impostorGrid.x < 2.5?-IMPOSTOR_TURN:impostorRing.y);float highest=impostorGrid.x > 2.5 && impostorRing.z < 0.5?impostorRing.y:IMPOSTOR_TURN;return clamp(elevation,lowest,highest);
}
float impostorHeldElevation(float elevation){float served=impostorServedElevation(elevation);float kept=max(IMPOSTOR_TURN/12.0-abs(elevation-served),0.0);return clamp(elevation,served-kept,served+kept);
}
vec3 impostorToEye(vec4 eye){return normalize(eye.xyz-impostorFrame.xyz*eye.w);
}
vec4 impostorCorrection(vec4 eye){vec3 facing=impostorToEye(eye);float elevation=atan(facing.y,length(facing.xz));float share=clamp((impostorServedElevation(elevation)-elevation)*(18.0/IMPOSTOR_TURN),0.0,1.5);vec3 gains=impostorLighting.xyz+impostorUnderside.xyz*share;return vec4(facing*gains.x-vec3(0.0,gains.y,0.0),1.0+gains.z);
}
vec3 impostorTilt(vec3 before,vec3 right,vec2 angle){return before*angle.x+cross(before,right)*angle.y+right*(dot(before,right)*(1.0-angle.x));
}
float impostorViewRay(float index,vec3 origin,vec3 ray,out vec4 start,out vec4 rate){vec2 cell=impostorCell(index);vec4 frame=impostorViewFrame(cell);vec3 direction=impostorViewDirection(index);vec3 right=impostorRight(direction);vec3 up=cross(direction,right);vec2 scale=vec2(1.0,-1.0)/(frame.zw*impostorGrid.yz);float slant=1.0/max(dot(ray,direction),0.2);float hasDepth=impostorDepthChannel.x+impostorDepthChannel.w;start=vec4((vec2(dot(origin,right),dot(origin,up))-frame.xy)*scale,vec2(-dot(origin,direction),hasDepth)*slant);rate=vec4(vec2(dot(ray,right),dot(ray,up))*scale,(cell+vec2(0.5))/impostorGrid.yz);return sqrt(impostorTile.x*impostorTile.y/(frame.z*frame.w));
}
vec3 impostorRay(vec3 cardPoint,vec4 eye){return(eye.xyz-cardPoint*eye.w)/length(eye.xyz-impostorFrame.xyz*eye.w);
}
vec3 impostorOrigin(vec3 cardPoint,vec4 eye){vec3 origin=(cardPoint-impostorFrame.xyz)/impostorFrame.w;return origin-eye.xyz*(dot(origin,eye.xyz)*(1.0-eye.w));
}
float impostorFront(vec3 cardPoint,vec4 eye,float pixelSize){vec3 facing=impostorToEye(eye);vec3 normal=normalize(facing*vec3(1.0,facing.y*facing.y,1.0));float reach=min(dot(abs(normal),impostorExtent.xyz),1.0)+pixelSize/impostorFrame.w;return(reach-dot(impostorOrigin(cardPoint,eye),normal))/dot(facing,normal);
}
void impostorCardRays(vec3 cardPoint,vec4 eye,out mat4 starts,out mat4 rates){vec3 facing=impostorToEye(eye);vec3 right=impostorRight(facing);float elevation=atan(facing.y,length(facing.xz));float tilt=impostorHeldElevation(elevation)-elevation;vec2 angle=tilt==0.0?vec2(1.0,0.0):vec2(cos(tilt),sin(tilt));vec3 origin=impostorTilt(impostorOrigin(cardPoint,eye),right,angle);vec3 ray=impostorTilt(impostorRay(cardPoint,eye),right,angle);
vec3 views;vec3 weights;impostorChooseTriangle(impostorTilt(facing,right,angle),views,weights);vec4 startA;vec4 rateA;float texelsA=impostorViewRay(views.x,origin,ray,startA,rateA);if(impostorStyle.x < 0.5){starts=mat4(startA,startA,startA,vec4(weights,texelsA));rates=mat4(rateA,rateA,rateA,vec4(0.0));return;}vec4 startB;vec4 startC;vec4 rateB;vec4 rateC;float texelsB=impostorViewRay(views.y,origin,ray,startB,rateB);float texelsC=impostorViewRay(views.z,origin,ray,startC,rateC);starts=mat4(startA,startB,startC,vec4(weights,dot(weights,vec3(texelsA,texelsB,texelsC))));rates=mat4(rateA,rateB,rateC,vec4(0.0));
}
void impostorSizeRays(mat4 cardStarts,mat4 cardRates,float pixelSize,out mat4 starts,out mat4 rates){float pixel=pixelSize/impostorFrame.w;
float sharpening=mix(1.0,0.7,clamp((pixel-0.125)/0.375,0.0,1.0));float level=min(log2(IMPOSTOR_TEXEL_IN_PIXELS*sharpening*max(cardStarts[3].w*pixel,0.5)),impostorTile.z);vec2 size=impostorTile.xy*impostorGrid.yz/exp2(max(ceil(level),0.0));starts=mat4(cardStarts[0],cardStarts[1],cardStarts[2],vec4(cardStarts[3].xyz,level));rates=mat4(cardRates[0],cardRates[1],cardRates[2],vec4(vec2(0.5)/impostorGrid.yz-vec2(0.5)/size,size));
}
float impostorPixelSize(float clipW,float magnification,vec3 right,vec3 up){return 2.0*abs(clipW/magnification)*max(length(right),length(up));
}
vec2 impostorGrownCorner(vec2 uv,float pixelSize){float growth=max(0.9*pixelSize/impostorFrame.w-0.03,0.0);return uv+clamp(10.0*(uv-vec2(0.5)),vec2(-1.0),vec2(1.0))*(0.5*growth);
}
void impostorCorner(vec2 uv,vec4 eye,float pixelSize,out vec3 position,out mat4 starts,out mat4 rates){float zoom=impostorStyle.w > 1.5?max(0.8*pixelSize/impostorFrame.w,1.0):1.0;vec3 cardPoint=impostorCardPoint(impostorGrownCorner(uv,min(pixelSize/zoom,impostorFrame.w)),eye);mat4 cardStarts;mat4 cardRates;impostorCardRays(cardPoint,eye,cardStarts,cardRates);mat4 thinned=mat4(cardStarts[0],cardStarts[1],cardStarts[2],vec4(cardStarts[3].xyz/(zoom*zoom),cardStarts[3].w));impostorSizeRays(thinned,cardRates,pixelSize/zoom,starts,rates);position=impostorFrame.xyz+(cardPoint-impostorFrame.xyz)*zoom;
}
float impostorSurfaceAt(vec4 start,vec4 rate,vec4 window,float level,float along){vec2 uv=rate.zw+clamp(start.xy+rate.xy*along,-window.xy,window.xy);float stored=dot(textureLod(impostorDepth,impostorPlaced(uv,impostorDepthPlace),ceil(level)),impostorDepthChannel);return start.z+(2.0*stored-1.0)*start.w;
}
vec4 impostorTap(vec4 start,vec4 rate,vec4 window,float level,float along,out vec2 uv){vec2 place=start.xy+rate.xy*along;vec2 inside=clamp(place,-window.xy,window.xy);uv=rate.zw+inside;
vec2 kept=max(vec2(1.0)-abs(place-inside)*window.zw,vec2(0.0));vec4 color=textureLod(impostorDiffuse,impostorPlaced(uv,impostorDiffusePlace),level);return vec4(color.rgb,color.a*kept.x*kept.y);
}
vec3 impostorNormalAt(vec2 uv,float level){return textureLod(impostorNormal,impostorPlaced(uv,impostorNormalPlace),floor(level+0.5)).rgb*2.0-vec3(1.0);
}
vec3 impostorStep(mat4 starts,mat4 rates){if(impostorStyle.x < 1.5) return vec3(starts[0].z,starts[1].z,starts[2].z);float level=starts[3].w;float guess=impostorSurfaceAt(starts[0],rates[0],rates[3],level,starts[0].z);vec3 own=vec3(impostorSurfaceAt(starts[0],rates[0],rates[3],level,guess),impostorSurfaceAt(starts[1],rates[1],rates[3],level,guess),impostorSurfaceAt(starts[2],rates[2],rates[3],level,guess));return mix(own,vec3(dot(own,starts[3].xyz)/dot(starts[3].xyz,vec3(1.0))),0.3);
}
float impostorSideways(vec4 rate,float level){return max(length(rate.xy*impostorGrid.yz*impostorTile.xy),0.001)*IMPOSTOR_TEXEL_IN_PIXELS/exp2(level);
}
vec2 impostorMarch(vec4 start,vec4 rate,vec4 window,float level,float weight){if(weight <=0.0) return vec2(0.0);float wanted=1.5/impostorSideways(rate,level);float stride=clamp(wanted,0.125,2.0);float along=1.0-0.4*stride;float rise=impostorSurfaceAt(start,rate,window,level-0.5,along)-along;float before=rise-stride;for(int probe=0;probe < 15;probe++){if(rise > -0.25*min(stride,2.0*wanted) || along-stride < -1.0) break;along -=stride;before=rise;rise=impostorSurfaceAt(start,rate,window,level-0.5,along)-along;}for(int halving=0;halving < 3;halving++){if(stride < 2.0*wanted || rise < 0.0) break;stride*=0.5;float between=impostorSurfaceAt(start,rate,window,level-0.5,along+stride)-(along+stride);if(between < 0.0){before=between;} else{along +=stride;rise=between;}}float slope=max((rise-before)/stride,0.6);return vec2(along+rise/slope,weight/(max(0.25*start.w*start.w,1.0)*max(2.0*slope-1.0,1.0)));
}
vec4 impostorColorAt(vec4 start,vec4 rate,vec4 window,float level,float along,out vec2 uv){if(impostorStyle.x < 2.5 || impostorStyle.z < 0.5) return impostorTap(start,rate,window,level,along,uv);float texels=exp2(level)/IMPOSTOR_TEXEL_IN_PIXELS;if(texels < 1.25) return impostorTap(start,rate,window,level,along,uv);float finer=max(log2(0.36*texels),0.0);vec2 side=vec2(0.24*sqrt(texels*texels-1.56))/(impostorTile.xy*impostorGrid.yz);vec2 size=impostorTile.xy*impostorGrid.yz/exp2(ceil(finer));vec4 wider=vec4(vec2(0.5)/impostorGrid.yz-vec2(0.5)/size,size);vec4 a=impostorTap(start+vec4(side,0.0,0.0),rate,wider,finer,along,uv);vec4 b=impostorTap(start-vec4(side,0.0,0.0),rate,wider,finer,along,uv);vec4 c=impostorTap(start+vec4(side.x,-side.y,0.0,0.0),rate,wider,finer,along,uv);vec4 d=impostorTap(start-vec4(side.x,-side.y,0.0,0.0),rate,wider,finer,along,uv);uv=rate.zw+clamp(start.xy+rate.xy*along,-window.xy,window.xy);float sum=a.a+b.a+c.a+d.a;return vec4((a.rgb*a.a+b.rgb*b.a+c.rgb*c.a+d.rgb*d.a)/max(sum,0.000001),0.25*sum);
}
float impostorTrustInFace(vec2 uv,float alpha,float level,vec3 ray){bool isHeld=ray.y < -0.25 && abs(impostorGrid.x-1.5) > 1.0;if(isHeld || alpha*impostorMaps.x <=0.0) return 1.0;vec3 normal=impostorNormalAt(uv,level);return clamp(10.0*(abs(dot(normal,ray))+0.5*(1.0-length(normal))),0.05,1.0);
}
float impostorTrustInMiss(vec4 start,vec4 rate,vec4 window,float level,float found,float doubt){vec2 uv;float share=clamp(0.25*doubt-1.0,0.0,0.98);if(share <=0.0) return 1.0;return 1.0-share*impostorTap(start,rate,window,level,found,uv).a;
}
vec3 impostorLeeway(mat4 rates,float level){return vec3(0.5)/vec3(impostorSideways(rates[0],level),impostorSideways(rates[1],level),impostorSideways(rates[2],level));
}
vec3 impostorMarchAll(mat4 starts,mat4 rates,out vec3 weights){vec2 a=impostorMarch(starts[0],rates[0],rates[3],starts[3].w,starts[3].x);vec2 b=impostorMarch(starts[1],rates[1],rates[3],starts[3].w,starts[3].y);vec2 c=impostorMarch(starts[2],rates[2],rates[3],starts[3].w,starts[3].z);weights=vec3(a.y,b.y,c.y)/(a.y+b.y+c.y);return vec3(a.x,b.x,c.x);
}
vec3 impostorReweigh(mat4 starts,mat4 rates,mat4 taps,vec3 ray,vec3 own,vec3 along,vec3 given){float level=starts[3].w;vec3 alphas=vec3(taps[0].z,taps[1].z,taps[2].z);
float found=dot(own,given*alphas)/max(dot(given,alphas),0.000001);vec3 lack=(vec3(impostorLargest(vec4(alphas*sign(given),0.0)))-alphas)*sign(given);vec3 doubt=lack*abs(along-vec3(found))/impostorLeeway(rates,level);vec3 trust=vec3(impostorTrustInMiss(starts[0],rates[0],rates[3],level,found,doubt.x)*impostorTrustInFace(taps[0].xy,alphas.x,level,ray),impostorTrustInMiss(starts[1],rates[1],rates[3],level,found,doubt.y)*impostorTrustInFace(taps[1].xy,alphas.y,level,ray),impostorTrustInMiss(starts[2],rates[2],rates[3],level,found,doubt.z)*impostorTrustInFace(taps[2].xy,alphas.z,level,ray));vec3 weights=given*trust/(vec3(1.0)+7.0*lack*max(own-vec3(found),vec3(0.0)));
vec3 dissent=abs(alphas-vec3(dot(weights,alphas)/dot(weights,vec3(1.0))));weights/=vec3(1.0)+30.0*max(dissent-vec3(0.55),vec3(0.0));return weights*(dot(starts[3].xyz,vec3(1.0))/dot(weights,vec3(1.0)));
}
mat4 impostorTrace(mat4 starts,mat4 rates,vec3 ray,out vec4 color,out float height,out vec3 weights){float level=starts[3].w;vec3 own;vec3 along;if(impostorStyle.x > 2.5){own=impostorMarchAll(starts,rates,weights);vec3 leeway=impostorLeeway(rates,level);along=own+clamp(0.3*(vec3(dot(own,weights))-own),-leeway,leeway);} else{along=impostorStep(starts,rates);weights=impostorStyle.x > 0.5?starts[3].xyz:vec3(starts[3].x,0.0,0.0);}
vec2 uvA;vec2 uvB=vec2(0.0);vec2 uvC=vec2(0.0);vec4 a=impostorColorAt(starts[0],rates[0],rates[3],level,along.x,uvA);vec4 b=vec4(0.0);vec4 c=vec4(0.0);if(impostorStyle.x > 0.5){b=impostorColorAt(starts[1],rates[1],rates[3],level,along.y,uvB);c=impostorColorAt(starts[2],rates[2],rates[3],level,along.z,uvC);}if(impostorStyle.x > 2.5){weights=impostorReweigh(starts,rates,mat4(vec4(uvA,a.a,0.0),vec4(uvB,b.a,0.0),vec4(uvC,c.a,0.0),vec4(0.0)),ray,own,along,weights);}
vec3 shares=weights*vec3(a.a,b.a,c.a);float coverage=shares.x+shares.y+shares.z;vec3 parts=shares/max(coverage,0.000001);color=vec4(a.rgb*parts.x+b.rgb*parts.y+c.rgb*parts.z,coverage);height=dot(along,parts);return mat4(vec4(uvA,shares.x,level),vec4(uvB,shares.y,level),vec4(uvC,shares.z,level),vec4(0.0));
}
bool impostorMayBeSolid(mat4 starts,mat4 rates){vec2 uv;float along=impostorStyle.x < 1.5?starts[0].z:impostorSurfaceAt(starts[0],rates[0],rates[3],starts[3].w,starts[0].z);return impostorTap(starts[0],rates[0],rates[3],starts[3].w,along,uv).a > 0.5;
}
vec3 impostorMeanNormal(mat4 taps){vec3 sum=impostorNormalAt(taps[0].xy,taps[0].w)*taps[0].z;if(impostorStyle.x > 0.5) sum +=impostorNormalAt(taps[1].xy,taps[1].w)*taps[1].z+impostorNormalAt(taps[2].xy,taps[2].w)*taps[2].z;return sum*(impostorMaps.x/max(taps[0].z+taps[1].z+taps[2].z,0.000001));
}
vec3 impostorSample(sampler2D map,mat4 taps){vec3 sum=textureLod(map,taps[0].xy,taps[0].w).rgb*taps[0].z;if(impostorStyle.x > 0.5) sum +=textureLod(map,taps[1].xy,taps[1].w).rgb*taps[1].z+textureLod(map,taps[2].xy,taps[2].w).rgb*taps[2].z;return sum/max(taps[0].z+taps[1].z+taps[2].z,0.000001);
}
mat4 impostorPlacedTaps(mat4 taps,vec4 place){return mat4(vec4(impostorPlaced(taps[0].xy,place),taps[0].zw),vec4(impostorPlaced(taps[1].xy,place),taps[1].zw),vec4(impostorPlaced(taps[2].xy,place),taps[2].zw),taps[3]);
}
float impostorCutoff(float level){vec4 distances=abs(vec4(3.0*max(level,0.0)/max(impostorTile.z,1.0))-vec4(0.0,1.0,2.0,3.0));return max(dot(impostorCutoffs,max(vec4(1.0)-distances,vec4(0.0))),0.001);
}
float impostorAlpha(float coverage,mat4 taps,float samples,float noise){float style=samples > 0.5?impostorStyle.w:0.0;if(style > 2.5) return coverage;if(style > 1.5) return coverage > noise?1.0:0.0;if(style > 0.5 && samples > 1.5) return floor(coverage*samples+0.5)/samples;return step(impostorCutoff(taps[0].w),coverage);
}
float impostorFacing(vec3 meanNormal,vec3 light){float mean=dot(meanNormal,light);float size=min(length(meanNormal),1.0);float variance=0.3*(1.0-size*size)*max(1.0-mean*mean/max(size*size,0.001),0.0);return 0.5*(mean+sqrt(mean*mean+variance));
}
vec3 impostorLitNormal(vec3 meanNormal,vec3 light){float facing=min(impostorFacing(meanNormal,light),1.0);vec3 across=meanNormal-light*dot(meanNormal,light);return light*facing+(length(across) > 0.0001?normalize(across):impostorRight(light))*sqrt(1.0-facing*facing);
}
float impostorStandBack(vec3 meanNormal){return 0.1*impostorFrame.w*(1.0-min(1.35*(1.0-length(meanNormal)),0.45));
}
mat4 impostorNormalAxes(mat4 toWorld){vec3 x=normalize(toWorld[0].xyz);vec3 y=toWorld[1].xyz/length(toWorld[0].xyz);vec3 z=toWorld[2].xyz/length(toWorld[0].xyz);float side=sign(dot(cross(x,y),z));return mat4(vec4(cross(y,z)*side,0.0),vec4(cross(z,x)*side,0.0),vec4(cross(x,y)*side,0.0),vec4(0.0));
}
vec3 impostorModelRay(mat4 axes,vec3 worldRay){return normalize(vec3(dot(axes[0].xyz,worldRay),dot(axes[1].xyz,worldRay),dot(axes[2].xyz,worldRay)));
}
vec3 impostorWorldNormal(mat4 taps,mat4 axes,vec3 gain,vec3 worldRay){if(impostorMaps.x <=0.0) return normalize(worldRay);vec3 mean=impostorMeanNormal(taps)+gain;vec3 turned=axes[0].xyz*mean.x+axes[1].xyz*mean.y+axes[2].xyz*mean.z;return normalize(turned+0.000001*worldRay)*clamp(length(mean),0.001,1.0);
}
float impostorDither(vec2 pixel){return fract(52.9829189*fract(dot(pixel,vec2(0.06711056,0.00583715))));
}
float impostorSeed(vec3 origin){vec3 parts=fract(origin*vec3(0.7549,0.5698,0.4301));return fract(dot(parts,parts.yzx+vec3(1.0))*437.585);
}
float impostorNoise(vec2 pixel,vec2 jitter,float seed){return fract(impostorDither(pixel.yx+99991.0*jitter+vec2(floor(61.0*seed),0.0))+61.0*seed);
}
vec3 impostorTint(float number){vec3 above=floor(vec3(number)/vec3(65536.0,256.0,1.0));vec3 encoded=(above-256.0*vec3(0.0,above.xy))/255.0;vec3 base=(encoded+vec3(0.055))/1.055;vec3 curved=vec3(exp2(2.4*log2(base.x)),exp2(2.4*log2(base.y)),exp2(2.4*log2(base.z)));return mix(encoded/12.92,curved,step(vec3(0.04045),encoded));
}
vec4 impostorStandIn(float range,vec2 farRange,float pixels,float rank,float group){float kept=clamp((farRange.y-range)/(farRange.y-farRange.x),0.0,1.0);if(pixels <=0.0) return vec4(1.0,1.0,1.0,kept);float octaves=log2(max(2.35*range/pixels,0.001));float halvings=max(2.0+octaves*(octaves < 0.0?3.5:2.0),0.0);float whole=floor(halvings);
float handed=rank > whole+0.5?halvings-whole:whole-halvings;float count=rank < whole-0.5?0.0:kept*exp2(whole)*(1.0+handed);
vec4 above=floor(vec4(group)/vec4(1.0,32.0,1024.0,32768.0));vec4 steps=above-32.0*vec4(above.yzw,floor(group/1048576.0));vec4 change=(steps-32.0*step(vec4(16.0),steps))*(min(0.5*halvings,1.0)/6.0);return vec4(exp2(change.x),exp2(change.y),exp2(change.z),exp2(change.w)*count);
}
vec3 impostorStretch(vec4 eye,float pixelSize,float count,float group){bool isSoft=impostorStyle.w > 1.5 && pixelSize > 0.0;float crowding=isSoft?floor(group/1048576.0)/3.0:0.0;float octaves=log2(max(count,0.000001));float side=exp2(0.5*octaves-0.07*crowding*clamp(octaves,0.0,2.0));float zoom=isSoft?max(0.8*pixelSize/impostorFrame.w,1.0):1.0;if(!isSoft && count < 1.0) return vec3(side,side,1.0);float height=max(exp2(abs(impostorToEye(eye).y)*log2(side)),zoom);float width=max(mix(count/height,side,crowding),zoom);return vec3(width,height,count*zoom*zoom*zoom/(width*height))/zoom;
}
vec3 impostorStretched(vec3 cardPoint,vec4 eye,vec3 stretch){vec3 offset=cardPoint-impostorFrame.xyz;vec3 facing=impostorToEye(eye);vec3 right=impostorRight(facing);vec3 up=cross(facing,right);return cardPoint+right*(dot(offset,right)*(stretch.x-1.0))+up*(dot(offset,up)*(stretch.y-1.0));
}
float impostorLayered(float coverage,vec3 weights){float layers=weights.x+weights.y+weights.z;return layers > 1.001?1.0-exp2(layers*log2(max(1.0-coverage/layers,0.0001))):coverage;
}
`,effects:`
vec3 impostorLean(vec3 root,vec4 weather){vec3 wind=vec3(weather.x,0.0,weather.y);vec3 parts=fract(root*vec3(0.7549,0.5698,0.4301));float phase=fract(dot(parts,parts.yzx+vec3(1.0))*7.0);float downwind=dot(root,wind)/max(length(wind),0.000001);vec4 turns=fract(vec4(0.11,0.43,0.71,0.57)*weather.z+vec4(-0.01*downwind,phase,3.0*phase,5.0*phase));vec4 waves=sin(6.28318531*turns);return wind*(0.5+0.2*waves.x+0.2*waves.y+0.1*waves.z)+vec3(wind.z,0.0,-wind.x)*(0.15*waves.w);
}
vec3 impostorFoot(vec4 frame,vec4 sway){return vec3(frame.x,sway.x,frame.z);
}
vec3 impostorBlown(float y,vec3 root,float height,vec4 sway,vec4 weather){float up=clamp((y-sway.x)/sway.y,0.0,1.0);return impostorLean(root,weather)*(sway.z*height*up*(0.5+0.5*up));
}
vec3 impostorOffset(vec3 point,mat4 toWorld,vec4 frame,vec4 sway,vec4 weather){vec3 root=(toWorld*vec4(impostorFoot(frame,sway),1.0)).xyz;float height=length(toWorld[1].xyz)*sway.y;vec3 position=(toWorld*vec4(point,1.0)).xyz;return impostorBlown(point.y,root,height,sway,weather)+impostorDisplacement(position,root,height,weather.w,weather.z);
}
vec3 impostorProbe(float index,vec4 frame,vec4 sway){vec3 side=vec3(index==2.0?1.0:0.0,0.0,index==3.0?1.0:0.0)*(0.5*frame.w);return impostorFoot(frame,sway)+side+vec3(0.0,index==0.0?0.0:0.75*sway.y,0.0);
}
mat4 impostorThrough(vec3 foot,vec3 crown,vec3 besideX,vec3 besideZ,vec4 frame,vec4 sway){vec3 x=(besideX-crown)/(0.5*frame.w);vec3 y=(crown-foot)/(0.75*sway.y);vec3 z=(besideZ-crown)/(0.5*frame.w);return mat4(vec4(x,0.0),vec4(y,0.0),vec4(z,0.0),vec4(foot-x*frame.x-y*sway.x-z*frame.z,0.0));
}
mat4 impostorBend(mat4 toWorld,vec4 frame,vec4 sway,vec4 weather){return impostorThrough(impostorOffset(impostorProbe(0.0,frame,sway),toWorld,frame,sway,weather),impostorOffset(impostorProbe(1.0,frame,sway),toWorld,frame,sway,weather),impostorOffset(impostorProbe(2.0,frame,sway),toWorld,frame,sway,weather),impostorOffset(impostorProbe(3.0,frame,sway),toWorld,frame,sway,weather),frame,sway);
}
float impostorFoliageOf(vec3 color,vec4 rule){return clamp(dot(color,rule.xyz)/(color.r+color.g+color.b+0.0001)+rule.w,0.0,1.0);
}
vec3 impostorSpreadNormal(vec3 meanNormal,vec4 sway,float index){vec3 axis=normalize(meanNormal);vec3 across=normalize(vec3(axis.z,0.0,0.000001-axis.x));float along=max(1.0-(1.0-min(length(meanNormal),1.0))*(0.5+2.0*fract(0.5*index)),-1.0);float angle=0.26179939+1.04719755*index;vec3 even=axis*along+(cross(axis,across)*cos(angle)+across*sin(angle))*sqrt(1.0-along*along);return normalize(meanNormal+(even-meanNormal)*sqrt(vec3(1.001)+vec3(-0.5,1.0,-0.5)*sway.w));
}
float impostorShareOfLight(vec3 color){return max(dot(color,vec3(0.2126,0.7152,0.0722)),0.0)+0.0001;
}
vec4 impostorMeanSurface(vec3 position,vec3 meanNormal,vec3 color,float roughness,float foliage,float value,vec4 sway,out vec3 litNormal){vec4 sum=vec4(0.0);vec4 normals=vec4(0.0);for(int index=0;index < 6;index++){vec3 normal=impostorSpreadNormal(meanNormal,sway,float(index));vec4 surface=impostorSurface(position,normal,color,roughness,foliage,value);sum +=surface;normals +=vec4(normal,1.0)*impostorShareOfLight(surface.rgb);}litNormal=normals.xyz/normals.w;return sum/6.0;
}
`,hooks:`
vec3 impostorDisplacement(vec3 position,vec3 root,float height,float value,float time){return vec3(0.0);
}
vec4 impostorSurface(vec3 position,vec3 normal,vec3 color,float roughness,float foliage,float value){return vec4(color,roughness);
}
`};import*as N from"three";import*as Be from"three";var Fs=16;var Cs=4e3;var te=({projectionMatrix:{elements:r}})=>r[15]===1?2*Cs/Math.abs(r[5]):0;function pt(r,t,e){const o=r.matrixWorld.clone().invert().multiply(t);const s=({elements:c},l)=>{const f=[0,4,8,12].map(h=>l.reduce((p,m,u)=>p+m*c[h+u],0));return f.map((h,p)=>h/Math.hypot(f[0],f[1],f[2])+(p===3?e:0))};const i=r.projectionMatrix.clone().multiply(o);const n=[[1,0,0,1],[-1,0,0,1],[0,1,0,1],[0,-1,0,1]].map(c=>s(i,c));const a=Reflect.get(r,"far");if(Number.isFinite(a))n.push(s(o,[0,0,1,a]));return{planes:n,eye:new Be.Vector3(0,0,te(r)).applyMatrix4(o.invert()).toArray()}}var bt=class{viewer={place:[0,0,0],magnification:0,farLimit:Infinity,showsMeshes:false};margin=0;#t;#e=new Map;constructor(t){this.#t=t;this.instances=P(t.texels,t.width,4)}seenBy(t,e,o=[]){const s=this.#e.get(t)??{list:new Rt(this.#t)};this.#e.delete(t);for(const[c,{order:l}]of[...this.#e].slice(0,-Fs)){l?.dispose();this.#e.delete(c)}this.#e.set(t,s);const{list:i}=s;const n=pt(t,e,this.margin);const a=i.update(this.viewer,{...n,planes:[...n.planes,...o]});if(s.order?.image.data!==i.indices){s.order?.dispose();s.order=P(i.indices,O,1)}if(a)s.order.needsUpdate=true;return{list:i,order:s.order}}dispose(){this.instances.dispose();for(const{order:t}of this.#e.values())t?.dispose();this.#e.clear()}};import*as y from"three";import*as Ue from"three";var ee=new WeakMap;function Ht(r,t,e){if(!ee.has(e)){let o=t;while(o.parent)o=o.parent;const s=o.getObjectsByProperty("isDirectionalLight",true);ee.set(e,s.find(({shadow:i})=>i.camera===e)?.shadow)}if(!ee.get(e)?.autoUpdate||r.shadowMap.autoUpdate===false)return void 0;return e.getWorldDirection(new Ue.Vector3).transformDirection(t.matrixWorld.clone().invert()).toArray()}var Ft=({planes:r},[t,e,o])=>r.filter(s=>s[0]*t+s[1]*e+s[2]*o<=0);var ke=6;var We=24;var[se,je,ut]=[0,1,2];var Ps=new y.Matrix4().makeScale(-1,1,1);var Ct=class extends y.Group{shown=[[],[],[]];hasStaleValues=false;#t;#e;#s;#o=new WeakMap;#r={pose:new y.Matrix4,suns:[]};#i=[];#a;#n=new Map;constructor(t,e,o,s){super();this.name="near meshes";this.#t=t;this.#e=o;this.#s=s;this.#a=e.map(i=>i.getObjectsByProperty("isMesh",true));this.hasMeshes=e.length>0;this.#a.forEach((i,n)=>this.#f(2*n,1))}matrixAt(t,e){e.fromArray(this.#t.texels,16*t).elements.fill(0,12).fill(1,15);return e.transpose()}update({place:t,magnification:e,farLimit:o},s,i){const{planes:n}=s;this.#r={camera:i,pose:i.matrixWorld.clone(),suns:this.#i.length>0?this.#i.splice(0):this.#r.suns};const a=this.#r.suns.map(u=>Ft(s,u));const{spheres:c,reaches:l,hidden:f}=this.#t;const h=ht*e;const p=[[],[],[]];this.#t.forEachIn(({reach:u,radius:d},w,S)=>{const x=Z(w,S,t);return x<u*h&&(x<We*d||Kt(n,w,S,ke*d))},u=>{const[d,w]=[$(c,u,t),c[4*u+3]];if(d>=Math.min(l[u]*h,o)||f[u])return;if(d>We*w&&!Mt(n,c,u,ke*w))return;const S=x=>Mt(x,c,u,1.2*w);p[S(n)?se:a.some(S)?je:ut].push(u)});const m=(u,d)=>u.length!==this.shown[d].length||u.some((w,S)=>w!==this.shown[d][S]);if(this.hasStaleValues||p.some(m))this.#c(this.shown=p,t);this.hasStaleValues=false}hitsOf(t){return[...this.#n.values()].flat().flatMap(e=>{const o=[];y.InstancedMesh.prototype.raycast.call(e,t,o);return o.map(s=>({...s,instanceId:this.#o.get(e)?.members[s.instanceId??0]})).filter(({instanceId:s=0})=>!this.#t.hidden[s])})}dispose(){for(const t of[...this.#n.values()].flat()){for(const e of[t,t.geometry,t.customDepthMaterial,t.customDistanceMaterial])e?.dispose();for(const e of[t.material].flat()){for(const o of[e,...Object.values(e).filter(s=>s instanceof y.Texture)])o.dispose()}}}#c(t,e){const{assetOf:o,texels:s,spheres:i}=this.#t;const[n,a]=[new y.Matrix4,new y.Color];const c=()=>({members:[],counts:[0,0,0]});const l=new Map([...this.#n.keys()].map(f=>[f,c()]));t.forEach((f,h)=>{for(const p of h===se?f.toSorted((m,u)=>$(i,m,e)-$(i,u,e)):f){const m=2*o[p]+(this.matrixAt(p,n).determinant()<0?1:0);const u=l.get(m)??c();l.set(m,u);u.counts.fill(u.members.push(p),h)}});for(const[f,{members:h,counts:p}]of l){for(const m of this.#f(f,h.length)){h.forEach((u,d)=>{this.matrixAt(u,n);m.setMatrixAt(d,f%2?n.premultiply(Ps):n);m.setColorAt(d,a.setHex(s[16*u+12]));q(m,d,this.#s(u),m.instanceMatrix.count)});Object.assign(m,{count:h.length,visible:h.length>0,boundingSphere:null,boundingBox:null});this.#o.set(m,{members:h,counts:p});for(const u of[m.instanceMatrix,m.instanceColor])if(u)u.needsUpdate=true}}}#l(t){const e=s=>s===this.#r.camera&&s.matrixWorld.equals(this.#r.pose);const o=s=>void(t.count=this.#o.get(t)?.counts[s]??0);return{onBeforeRender:(s,i,n)=>o(e(n)?se:ut),onBeforeShadow:(s,i,n,a)=>{const c=Ht(s,this,a);const l=f=>f.every((h,p)=>Math.abs(h-(c?.[p]??2))<.005);if(c&&!this.#i.some(l))this.#i=[...this.#i.slice(-3),c];o(e(n)&&this.#r.suns.some(l)?je:ut)},onAfterRender:()=>o(ut),onAfterShadow:()=>o(ut)}}#f(t,e){const o=this.#n.get(t);if(o&&o[0].instanceMatrix.count>=e)return o;const s=this.#e.manifest.assets?.[t>>1].name;const i=this.#a[t>>1].map(({geometry:n},a)=>{const c=(o??this.#n.get(t&~1))?.[a]??Object.assign(this.#a[t>>1][a],{castShadow:true,receiveShadow:true});const{material:l,castShadow:f,receiveShadow:h,layers:p,renderOrder:m}=c;const u=new y.InstancedMesh(n,l,2*e+30);u.setColorAt(0,new y.Color);u.scale.x=t%2?-1:1;Object.assign(u,{name:s,castShadow:f,receiveShadow:h,layers:p,renderOrder:m,count:0,visible:false,frustumCulled:false,raycast(){}},this.#l(u));for(const d of["customDepthMaterial","customDistanceMaterial"])u[d]=c[d];this.#e.fadeMesh(u,s);return u});for(const n of o??[])n.removeFromParent().dispose();this.#n.set(t,i);this.add(...i);return i}};var Ds=.1;var Ls=1e30;var Pt=class r extends N.Group{farLimit=Infinity;#t;#e;#s;#o;#r;constructor(t,e,o){super();this.#t=e;this.#e=new bt(e);this.impostor=t(this.#e);this.#o=this.impostor.createMesh();this.#s=new Ct(e,o,this.impostor,s=>this.getValueAt(s));this.#r=()=>new r(t,e.copy(),o);this.add(this.#o,this.#s)}get instanceCount(){return this.#t.count}get meshCount(){return this.#s.shown.flat().length}update(t,e){const{impostorViewer:o,impostorMagnification:s,impostorFarRange:i,impostorFadeRange:n}=this.impostor.uniforms;this.updateWorldMatrix(true,false);this.impostor.updateSwitch(t,e);const a=this.#s.hasMeshes;if(!a)n.value.set(-2,-1);const c=this.matrixWorld.getMaxScaleOnAxis();const l=t.getWorldPosition(new N.Vector3).distanceTo(o.value);const f=e*t.projectionMatrix.elements[5]*(l||1)/2;const h=Math.min(this.farLimit,Ls);s.value=f*c;i.value.set(l+(1-Ds)*h,l+h);const p=this.worldToLocal(o.value.clone()).toArray();this.#e.viewer={place:p,magnification:f,farLimit:(l+h)/c,showsMeshes:a};this.#e.margin=this.impostor.effects.reachFor(Math.max(...this.#t.layers.map(({radius:m})=>m),0)*c)/c;if(a)this.#s.update(this.#e.viewer,pt(t,this.matrixWorld,this.#e.margin),t)}setWind(t,e){this.impostor.setWind(t,e)}setHooks(t){this.impostor.setHooks(t)}find(t,e=0){const[{spheres:o},s]=[this.#t,t.toArray()];const i=[];this.#t.forEachIn((n,a,c)=>Z(a,c,s)<=e+n.radius,n=>{const a=$(o,n,s);if(a<=e+o[4*n+3])i.push([a,n])});return i.sort(([n],[a])=>n-a).map(([,n])=>n)}getMatrixAt(t,e=new N.Matrix4){return this.#s.matrixAt(this.#i(t),e)}getAssetAt(t){return this.impostor.manifest.assets?.[this.#t.assetOf[this.#i(t)]].name}getVisibleAt(t){return!this.#t.hidden[this.#i(t)]}setVisibleAt(t,e){this.#t.hidden[this.#i(t)]=e?0:1;this.#t.version++}getValueAt(t){return Yt(this.#o,this.#i(t))}setValueAt(t,e){q(this.#o,this.#i(t),e,this.instanceCount);this.#s.hasStaleValues=true}raycast(t,e){const o=t.ray.clone().applyMatrix4(this.matrixWorld.clone().invert());const{assets:s,assetOf:i,hidden:n}=this.#t;const[a,c,l]=[new Set(this.#s.shown.flat()),new N.Box3,new N.Matrix4];for(const f of this.#s.hitsOf(t))e.push({...f,object:this});this.#t.forEachIn(({radius:f},h,p)=>o.intersectsBox(c.setFromArray(h.subarray(6*p,6*p+6)).expandByScalar(f)),f=>{if(n[f]||a.has(f))return;const h=this.impostor.raycasts.hit(t,this.#s.matrixAt(f,l).premultiply(this.matrixWorld),s[i[f]].slot);if(h)e.push({...h,object:this,instanceId:f})})}clone(t=true){const e=this.#r().copy(this,false);const{hooks:o,isBlown:s,wind:i,seconds:n}=this.impostor.effects;e.farLimit=this.farLimit;e.setHooks(o);if(s)e.setWind({x:i.x,z:i.y},n);It(this.#o,e.#o);for(const a of t?this.children:[])if(a!==this.#o&&a!==this.#s)e.add(a.clone());return e}dispose(){for(const t of[this.#e,this.#s,this.#o,this.impostor])t.dispose()}#i(t){if(!(Number.isInteger(t)&&t>=0&&t<this.instanceCount))throw new RangeError(`the level has no instance ${t}`);return t}};import*as B from"three";function ze(r){r.updateMatrixWorld();r.traverse(t=>{if(t instanceof B.Mesh&&!t.matrixWorld.equals(r.matrixWorld)){t.geometry=t.geometry.clone().applyMatrix4(t.matrixWorld);if(t.matrixWorld.determinant()<0)t.geometry.index.array.reverse()}r.matrixWorld.decompose(t.position,t.quaternion,t.scale)})}var Dt=class{#t;#e=new Map;constructor(t){this.#t=t}async load(t){const{GLTFLoader:e}=await import("three/addons/loaders/GLTFLoader.js");const o=[];const s=new B.LoadingManager().setURLModifier(a=>/^(blob|data):/.test(a)?a:this.#t.urlOf(decodeURIComponent(a)));const i=(a,c)=>{o.push(this.#s(decodeURIComponent(a)));o.at(-1)?.then(l=>c(l.clone()),()=>c(new B.Texture))};s.addHandler(/./,Object.assign(new B.Loader,{load:i}));const{scene:n}=await this.#t.read(t,"GLB file",a=>new e(s).parseAsync(a,""));await Promise.all(o);return n}#s(t){const e=this.#e.get(t)??this.#t.readImage(t).then(o=>new B.Texture(o));this.#e.set(t,e);return e}};import*as E from"three";import{read as Us}from"three/addons/libs/ktx-parse.module.js";import{ZSTDDecoder as ks}from"three/addons/libs/zstddec.module.js";function Vs(r,t){const[e,o]=r;const s=e>o?7:5;for(let i=0;i<16;++i){const n=16+3*i;const a=(r[n>>3]|r[(n>>3)+1]<<8)>>(n&7)&7;const c=a<2?a:(a-1)/s;t(i,a>s?255*(a-6):Math.round(e+(o-e)*c))}}var $s=[0,1,1/3,2/3];var Ns=[{shift:11,most:31},{shift:5,most:63},{shift:0,most:31}];function Bs(r,t){Ns.forEach(({shift:e,most:o},s)=>{const i=(r[0]|r[1]<<8)>>e&o;const n=(r[2]|r[3]<<8)>>e&o;for(let a=0;a<16;++a){const c=$s[r[4+(a>>2)]>>2*(a&3)&3];t(a,Math.round((i+(n-i)*c)*255/o),s)}})}function Lt(r,{data:t,width:e,height:o}){const[s,i]=[r==="bc4"?1:4,r==="bc3"?16:8];const n=new Uint8Array(e*o*s).fill(255);let[a,c]=[0,0];const l=(f,h,p=s-1)=>{const m=a+(f&3);if(m<e)n[((c+(f>>2))*e+m)*s+p]=h};for(let f=0;c<o;c+=4){for(a=0;a<e;a+=4,f+=i){if(r!=="bc1")Vs(t.subarray(f,f+8),l);if(r!=="bc4")Bs(t.subarray(f+i-8,f+i),l)}}return{data:n,width:e,height:o}}var Ge=["WEBGL_compressed_texture_s3tc","WEBGL_compressed_texture_s3tc_srgb"];var Vt={bc1:{format:E.RGBA_S3TC_DXT1_Format,extensions:Ge,feature:"texture-compression-bc"},bc3:{format:E.RGBA_S3TC_DXT5_Format,extensions:Ge,feature:"texture-compression-bc"},bc4:{format:E.RED_RGTC1_Format,extensions:["EXT_texture_compression_rgtc"],feature:"texture-compression-bc"},astc4x4:{format:E.RGBA_ASTC_4x4_Format,extensions:["WEBGL_compressed_texture_astc"],feature:"texture-compression-astc"}};function Ws(r,t){if(t==="bc4"&&parseInt(E.REVISION)<180)return false;const{extensions:e,feature:o}=Vt[t];if("backend"in r&&"isWebGPUBackend"in r.backend)return r.hasFeature(o);const s=r.getContext();return e.every(i=>s.getExtension(i))}var js=2;async function zs(r){const{levels:t,pixelWidth:e,pixelHeight:o,supercompressionScheme:s}=Us(new Uint8Array(r));const i=s===js?new ks:void 0;await i?.init();return t.map(({levelData:n,uncompressedByteLength:a},c)=>{const l=i?.decode(n,a)??n.slice();if(l.length!==a)throw new RangeError(`level ${c} is damaged`);return{data:l,width:e>>c,height:o>>c}})}async function Gs(r,{file:t,format:e},o){const s=await r.read(t,"KTX2 file",zs);const{width:i,height:n}=s[0];if(e in Vt&&Ws(o,e))return new E.CompressedTexture(s,i,n,Vt[e].format);if(e==="astc4x4")throw new Error(`${t} is ASTC, which this GPU cannot sample; export it with --codec bc, which works on any`);const a=s.map(f=>e in Vt?Lt(e,f):e==="r16f"?{...f,data:new Uint16Array(f.data.buffer)}:f);const c=["bc4","r8","r16f"].includes(e)?E.RedFormat:E.RGBAFormat;const l=new E.DataTexture(a[0].data,i,n,c,e==="r16f"?E.HalfFloatType:E.UnsignedByteType);return Object.assign(l,{mipmaps:a})}async function Ks(r,{file:t,mips:e=[]}){const o=await Promise.all([t,...e].map(s=>r.readImage(s)));return Object.assign(new E.Texture(o[0]),{mipmaps:o,flipY:false})}async function oe(r,t,e){const o=async i=>{const{file:n,colorSpace:a}=i;if(!/\.(ktx2|png)$/.test(n))throw new Error(`${n} cannot be loaded here; export it with --for threejs`);const c=await(n.endsWith(".ktx2")?Gs(t,i,e):Ks(t,i));c.colorSpace=a==="srgb"?E.SRGBColorSpace:E.NoColorSpace;return Object.assign(c,{generateMipmaps:false,magFilter:E.LinearFilter,minFilter:E.LinearMipmapLinearFilter,needsUpdate:true})};const s={};return Object.fromEntries(await Promise.all(Object.entries(r).map(async([i,n])=>[i,await(s[n.file]??=o(n))])))}var re="impostorFrame impostorPivot impostorExtent impostorGrid impostorRing impostorTile impostorDepthChannel impostorMaps impostorFinish impostorEmission impostorCutoffs impostorLighting impostorUnderside impostorSway impostorFoliage impostorStyle".split(" ");var ie=["Diffuse","Normal","Depth","Frames","Orm","Emissive","Translucency"].map(r=>`impostor${r}`);var A=[...re,...[...ie.filter(r=>r!=="impostorFrames"),"impostorFrames"].map(r=>`${r}Place`),"impostorSwitch"];var Ke=({size:r,values:t})=>P(new Float32Array(t),r[0],4);function ne({columns:r,size:t,values:e},o,s){const i=4*(o*t[0]+r.indexOf(s));return e.slice(i,i+4)}function Xe(r){const{columns:t,size:[e,o],values:s}=r;return Array.from({length:o},(i,n)=>({vectors:Object.fromEntries(t.map(a=>[a,ne(r,n,a)])),corners:s.slice(4*(n*e+t.length),4*(n+1)*e)}))}function qe(r){const t=r.flatMap(({vectors:e,corners:o})=>[...A.flatMap(s=>e[s]),...o]);return{columns:A,size:[t.length/4/r.length,r.length],values:t}}function Ye({columns:r,size:[t,e],values:o}){const s=(i,n)=>{for(let a=0;a<4*e;a++){if(o[4*((a>>2)*t+i)+(a&3)]!==o[4*n(a>>2)+(a&3)])return false}return true};return r.map((i,n)=>s(n,()=>n)?o.slice(4*n,4*n+4):r.findIndex((a,c)=>s(n,l=>l*t+c)))}function Qe(r,{maps:t,bounds:{min:e,max:o}}){if("impostorSway"in r)return r;const{impostorPivot:s,impostorGrid:i,impostorRing:n,impostorMaps:a,impostorStyle:c}=r;return{...r,impostorExtent:[1,1,1,0],impostorDepthChannel:"depth"in t?r.impostorDepthChannel:[0,0,0,0],impostorMaps:[...a.slice(0,3),i[3]],impostorFinish:[1,1,0,0],impostorEmission:[0,0,0,0],impostorCutoffs:[0,1,2,3].map(l=>a[3]+s[3]*r.impostorTile[2]*l/3),impostorLighting:[0,0,0,0],impostorUnderside:[0,0,0,0],impostorSway:[e[1],Math.max(o[1]-e[1],.01*r.impostorFrame[3]),0,0],impostorFoliage:[0,0,0,0],impostorStyle:[c[0],c[1],n[3],c[3]]}}function Ze(r){const{runtime:t,assets:e=[]}=r;const o=e.flatMap(i=>i.frames);const s=t.table&&String(t.table.columns)!==String(A)?qe(Xe(t.table).map(({vectors:i,corners:n},a)=>({vectors:Qe(i,o[a]),corners:n}))):t.table;return{...r,runtime:{...t,uniforms:Qe(t.uniforms,{...o[0],...r}),table:s}}}import*as v from"three";var ae=48;var Xs=.2;var qs=.4;var Je=new Map([[v.RGBA_S3TC_DXT1_Format,["bc1",8]],[v.RGBA_S3TC_DXT5_Format,["bc3",16]],[v.RED_RGTC1_Format,["bc4",8]]]);var Ys=r=>r instanceof v.DataTexture||Je.has(r.format);function Qs(r,t,e,o){const{data:s,width:i,height:n}=r.mipmaps[0];const[a,c]=[Math.floor((t[0]+e*t[2])*i),Math.floor((t[1]+o*t[3])*n)];const[l,f=0]=Je.get(r.format)??[];const h=f*((c>>2)*Math.ceil(i/4)+(a>>2));const p=l?Lt(l,{data:s.subarray(h,h+f),width:4,height:4}).data:s;const m=p.length/(l?16:i*n);const u=m*(l?4*(c&3)+(a&3):c*i+a);return[...p.subarray(u,u+m)].map(d=>r.type===v.HalfFloatType?v.DataUtils.fromHalfFloat(d):d/255)}function Zs([r,t,e],[o,s,i]){const n=t-1;const a=(c,l)=>new v.Vector3().setFromSphericalCoords(1,l,2*Math.PI*c);return Array.from({length:r===3?o+i:t*e},(c,l)=>{const[f,h]=[l%t,Math.floor(l/t)];if(r===3)return a(l/o,l<o?Math.PI/2-s:0);if(r===2)return a(f/t,Math.PI*(h+.5)/t);const[p,m]=r===0?[f-h,f+h-n]:[2*f-n,2*h-n];const u=n-Math.abs(p)-Math.abs(m);const d=(w,S)=>u<0?(w<0?-1:1)*(n-Math.abs(S)):w;return new v.Vector3(d(p,m),u,d(m,p)).normalize()})}var $t=class{#t;#e;#s;#o=[];#r=new v.Sphere;constructor(t,e,o){this.#t=t;this.#e=e;this.#s=o}hit({ray:t,near:e,far:o},s,i){const{frame:n,bounds:a}=this.#e[i];this.#r.center.fromArray(n.center);this.#r.radius=n.radius;if(!t.intersectsSphere(this.#r.applyMatrix4(s)))return void 0;const c=t.clone().recast(e).applyMatrix4(s.clone().invert());const l=new v.Box3().setFromArray([...a.min,...a.max]).expandByScalar(n.radius/ae);const f=l.containsPoint(c.origin)?c.origin:c.intersectBox(l,new v.Vector3);const h=["impostorDiffuse","impostorDepth","impostorFrames"].every(u=>Ys(this.#t[u]));const p=(f&&h?this.#i(f,c.direction,l,i):f)?.applyMatrix4(s);const m=p?.distanceTo(t.origin)??Infinity;return p&&m<=o?{distance:m,point:p}:void 0}#i(t,e,o,s){const i=R=>this.#s(s,`impostor${R}`);const n=(R,I,V)=>Qs(this.#t[`impostor${R}`],i(`${R}Place`),I,V);const[[,a,c],[l,,,f],{center:h,radius:p}]=[i("Grid"),i("DepthChannel"),this.#e[s].frame];const m=this.#o[s]??=Zs(i("Grid"),i("Ring"));const u=m.reduce((R,I,V)=>I.dot(e)<m[R].dot(e)?V:R,0);const[d,w,S]=[u%a,Math.floor(u/a),m[u]];const x=Math.hypot(S.x,S.z)<1e-6?new v.Vector3(1,0,0):new v.Vector3(S.z,0,-S.x).normalize();const b=S.clone().cross(x);const[G,F,wt,M]=[.5,1.5].flatMap(R=>{const[I,V,Et,xt]=n("Frames",(2*d+R)/(2*a),(w+.5)/Math.max(c,2));return[256*I+V,256*Et+xt].map(mt=>(R<1?2*mt/257-1:mt/257)*i("Tile")[3])});const[Gt,K]=[new v.Vector3(...h),new v.Vector3];const ft=R=>o.distanceToPoint(R)<1e-4*p;for(const R=t.clone();ft(R);R.addScaledVector(e,p/ae)){K.subVectors(R,Gt).divideScalar(p);const[I,V]=[.5+(K.dot(x)-G)/wt,.5-(K.dot(b)-F)/M];if(!(I>=0&&I<1&&V>=0&&V<1))continue;const[Et,xt]=[(d+I)/a,(w+V)/c];if(n("Diffuse",Et,xt)[3]<qs)continue;const mt=(l+f>0?2*n("Depth",Et,xt)[l?0:3]-1:0)-K.dot(S);if(mt>=-.5/ae&&mt<Xs)return R}return void 0}};import*as _e from"three";import*as es from"three";var ot=r=>Reflect.apply(r.state.useProgram,r.state,[null]);function rt(r){const{onAfterRender:t,geometry:{drawRange:e}}=r;const{count:o}=e;e.count=-1;r.onAfterRender=(...s)=>{e.count=o;Object.assign(r,{onAfterRender:t}).onAfterRender(...s)}}function W(r,t,e,o,s,i=null){o.normalMatrix.getNormalMatrix(o.modelViewMatrix.multiplyMatrices(e.matrixWorldInverse,o.matrixWorld));r.renderBufferDirect(e,t,o.geometry,s,o,i)}var ts=new WeakMap;function it(r,...t){const e=ts.get(r);if(!e||t.some((o,s)=>o!==e[s]))r.needsUpdate=true;ts.set(r,t);return r}var st=class{#t=new WeakMap;#e;#s;constructor(t,e){this.#e=t;this.#s=e}of(t,e){const o=this.#t.get(t)??this.#o(t);o.customProgramCacheKey=()=>`${e} ${t.customProgramCacheKey()}`;o.side=this.#e.side;return it(o,t.version,o.side,e)}#o(t){const e=(i,n)=>{t.onBeforeCompile(i,n);i.uniforms={...i.uniforms};this.#s(i,n)};const o={id:Reflect.get(new es.Material,"id"),version:0,_listeners:void 0,onBeforeCompile:e,customProgramCacheKey:void 0};const s=Object.create(t,Object.getOwnPropertyDescriptors(o));for(const i of[t,this.#e])i.addEventListener("dispose",()=>s.dispose());this.#t.set(t,s);return s}};import*as Y from"three";import*as _ from"three";import*as ue from"three";import*as ce from"three";var Bt=4;var Js=8;function ss(r,t,e){const o=Math.max(Math.ceil(r/O),1);if(e&&e.image.height<o)e.dispose();const s=e&&e.image.height>=o?e:P(new Float32Array(t*O*o),O,t);s.needsUpdate=true;return{texture:s,values:s.image.data}}var le=class{#t=new Map;#e=[];#s=new Float32Array(0);#o;#r;#i;largestRadius=0;largestReach=0;constructor(t,e){this.#r=t;this.#i=e;t.addEventListener("dispose",()=>{this.#c();this.#o?.dispose()})}instances(){this.#l();return this.#o}seenBy({elements:t}){this.#l();const e=this.#r.count>16384?3:16;const o=new ce.Vector3(t[2],t[6],t[10]).setLength(e).round();const s=o.toArray().join();const i=this.#t.get(s)??this.#n(o.normalize());this.#t.delete(s);this.#t.set(s,i);return i}countBefore({indices:t,direction:e},o){let[s,i]=[0,this.#s.length/3];while(s<i){const n=s+i>>1;if(this.#a(t[n],e)>=o)i=n;else s=n+1}return s}footAt({indices:t},e){return new ce.Vector3().fromArray(this.#s,3*t[e])}#a(t,{x:e,y:o,z:s}){return this.#s[3*t]*e+this.#s[3*t+1]*o+this.#s[3*t+2]*s}#n(t){const[e,o]=this.#t.size>=Js?[...this.#t][0]:[];this.#t.delete(e??"");const s=new Float32Array(this.#s.length/3);for(let a=0;a<s.length;a++)s[a]=this.#a(a,t);const{texture:i,values:n}=ss(s.length,1,o?.texture);vt(s,n);return{texture:i,indices:n,direction:t}}#c(){for(const{texture:t}of this.#t.values())t.dispose();this.#t.clear()}#l(){const{instanceMatrix:t,instanceColor:e,geometry:o}=this.#r;const s=Math.min(this.#r.count,t.count);const i=o.getAttribute("impostorSlot");const n=[s,...[t,e,i].flatMap(m=>[m,m?.version])];if(n.every((m,u)=>m===this.#e[u]))return;this.#e=n;const{texture:a,values:c}=ss(Bt*s,4,this.#o);const[l,f]=[t.array,e?.array];let h=this.#s.length!==3*s;if(h)this.#s=new Float32Array(3*s);let p=0;for(let m=0,u=0;m<s;m++,u+=16){const d=i?.array[m]??0;const{pivot:w,radius:S}=this.#i[d];for(let x=0;x<3;x++){for(let F=0;F<4;F++)c[u+4*x+F]=l[u+4*F+x];c[u+12+x]=f?f[3*m+x]:1;const b=Math.fround(l[u+x]*w[0]+l[u+4+x]*w[1]+l[u+8+x]*w[2]+l[u+12+x]);h||=b!==this.#s[3*m+x];this.#s[3*m+x]=b;const G=S*S*(l[u+4*x]**2+l[u+4*x+1]**2+l[u+4*x+2]**2);if(G>p)p=G}c[u+15]=d}if(h)this.#c();this.#o=a;this.largestRadius=Math.sqrt(p);this.largestReach=this.largestRadius*this.#i.reduce((m,{radius:u,reach:d})=>Math.max(m,d/u),0)}};var Nt=class{#t=new WeakMap;#e;constructor(t){this.#e=t}of(t){const e=this.#t.get(t)??new le(t,this.#e);this.#t.set(t,e);return e}};import*as is from"three";var fe=is.ShaderChunk??{};var to=/^[ \t]*#include +<([\w./]+)>/gm;var eo=/\/\/.*|\/\*[^]*?\*\//g;var me=/\b(?:(?:flat|smooth|centroid)\s+)?(uniform|varying|attribute|in|out)\s+((?:\w+p\s+)?\w+)\s+([^;(){}#]+);/g;var so=/^(common|normal_pars_vertex|(batching|uv|displacementmap|color|fog|morph\w+?|skin\w+?|shadowmap|logdepthbuf|clipping_planes|envmap)(_pars)?_vertex)$/;var os={position:"vec3 impostorOwnPosition",normal:"vec3 impostorOwnNormal = vec3(0.0, 1.0, 0.0)",instanceMatrix:"mat4 impostorOwnMatrix",uv:"vec2 impostorOwnUv = vec2(0.0)",color:"vec3 impostorOwnColor = vec3(1.0)",instanceColor:"vec3 impostorOwnTint = vec3(1.0)",gl_InstanceID:"int impostorOwnIndex = 0",gl_Position:"vec4 impostorOwnClip"};var gt=(r,t={})=>r.replace(eo,"").replace(to,(e,o)=>{if(o in t)return t[o];return o in fe?gt(fe[o],t):e});var he=r=>r.split(",").map(t=>({text:t,name:t.match(/\w+/)?.[0]??""}));var dt=class{#t=new Map([["vViewPosition","vec3"],["vNormal","vec3"],["vClipPosition","vec3"],["vFogDepth","float"]]);take(t,e){return t.replace(me,(o,s,i,n)=>{if(!e.includes(s))return o;if(n.includes("["))return`${i} ${n};`;for(const{name:a}of he(n))this.#t.set(a,i);return""})}toString(){return[...this.#t].map(([t,e])=>`${e} ${t} = ${e.split(/\s+/).at(-1)}(0);
`).join("")}};var rs=r=>new Set([...r.matchAll(me)].flatMap(([,t,,e])=>t==="uniform"?he(e).map(({name:o})=>o):[]));function oo(r){let t=r;for(let e="";t!==e;)[e,t]=[t,t.replace(/{[^{}]*}/g,"@")];return[...t.matchAll(/(\w+)\s*\([^()]*\)\s*@|\bconst\s+(?:\w+\s+)+(\w+)\s*=/g)].map(([,e,o])=>e??o)}function pe(r,t,e,o){const s=Object.fromEntries(Object.keys(fe).filter(f=>so.test(f)).map(f=>[f,""]));if(o)s.project_vertex=`vec4 mvPosition = vec4(${o}, 1.0);
gl_Position = projectionMatrix * mvPosition;`;const[i,n]=[rs(t),rs(r)];const a=e.take(gt(r,s),["varying","attribute","in","out"]).replace(me,(f,h,p,m)=>he(m).map(({text:u,name:d})=>i.has(d)?"":`uniform ${p} ${u};`).join(""));const c=new Map([...Object.entries(os).filter(([f])=>!n.has(f)).map(([f,h])=>[f,h.split(" ")[1]]),...oo(a).map(f=>[f,`stock_${f}`]),["USE_INSTANCING","IMPOSTOR_STOCK"]]);const l=/\binstanceMatrix\b|project_vertex/.test(r);return`
#define IMPOSTOR_STOCK
${Object.values(os).join(";\n")};
${a.replace(/(?<![\w.])\w+/g,f=>c.get(f)??f)}
void impostorRunStock(vec3 point, vec3 facing, mat4 instance) {
  impostorOwnPosition = ${l?"point":"(instance * vec4(point, 1.0)).xyz"};
  impostorOwnNormal = ${l?"facing":"normalize(mat3(instance) * facing)"};
  impostorOwnMatrix = instance;
  stock_main();
}
`}var as=D.core.match(/^float impostorDither[^}]*}/m)?.[0];var cs=()=>ue.ShaderChunk.common.replace("varying ","");var de=`
uniform vec3 impostorViewer;
uniform vec2 impostorFadeRange;
mat4 impostorInstance() {
#ifdef USE_INSTANCING
  return instanceMatrix;
#else
  return mat4(1.0);
#endif
}
float impostorFade(mat4 instance, vec3 center, float share) {
  mat4 toWorld = modelMatrix * instance;
  float range = distance(impostorViewer, (toWorld * vec4(center, 1.0)).xyz) / (share * length(toWorld[1].xyz));
  return clamp((range - impostorFadeRange.x) / (impostorFadeRange.y - impostorFadeRange.x), 0.0, 1.0);
}`;var ls=`
uniform sampler2D ${ie};
#ifdef IMPOSTOR_PACK
uniform highp sampler2D impostorTable;
vec4 ${A.map((r,t)=>`impostorColumn${t}`)};
void impostorLoad(int slot) {
${A.map((r,t)=>`  impostorColumn${t} = texelFetch(impostorTable, ivec2(${t}, slot), 0);`).join("\n")}
}
#else
${re.map(r=>`#ifndef ${r}
uniform vec4 ${r};
#endif`).join("\n")}
const vec4 ${A.filter(r=>r.endsWith("Place")).map(r=>`${r} = vec4(0.0, 0.0, 1.0, 1.0)`)}, impostorSwitch = vec4(1.0);
void impostorLoad(int slot) {}
#endif
${D.core}
#if defined(USE_LOGARITHMIC_DEPTH_BUFFER) || defined(USE_LOGDEPTHBUF)
#define IMPOSTOR_LOGARITHMIC
#undef IMPOSTOR_FLAT
#endif`;var fs=`
varying mat3x4 vImpostorStarts, vImpostorRates;
flat varying vec4 vImpostorWeightsAndLevel, vImpostorWindow;
varying vec4 vImpostorOriginAndSlot, vImpostorRayAndSeed;
flat varying uvec4 vImpostorHalvesA, vImpostorHalvesB;
#ifdef IMPOSTOR_HAS_STOCK
flat varying mat3x4 vImpostorInstanceRows;
#endif`;var nt=64;var ro=`
#if defined(IMPOSTOR_LEVEL) || (defined(IMPOSTOR_SORTS) && defined(USE_INSTANCING))
uniform highp sampler2D impostorInstances, impostorOrder;
uniform float impostorFirst;
vec4 impostorTexel(highp sampler2D list, int index) {
  int width = textureSize(list, 0).x;
  return texelFetch(list, ivec2(index % width, index / width), 0);
}
int impostorReadInstance(out mat4 instance, out vec4 tintAndSlot) {
  int place = gl_InstanceID;
#ifdef IMPOSTOR_LEVEL
  if (uv.y > 0.5) place = ${nt} * place + int(uv.y) - 1;
#endif
  int first = ${Bt} * int(impostorTexel(impostorOrder, int(impostorFirst) + place).r);
  instance = transpose(mat4(impostorTexel(impostorInstances, first), impostorTexel(impostorInstances, first + 1),
                            impostorTexel(impostorInstances, first + 2), vec4(0.0, 0.0, 0.0, 1.0)));
  tintAndSlot = impostorTexel(impostorInstances, first + 3);
  return first / ${Bt};
}
#else
attribute float impostorSlot;
int impostorReadInstance(out mat4 instance, out vec4 tintAndSlot) {
  instance = impostorInstance();
  tintAndSlot = vec4(1.0, 1.0, 1.0, 0.0);
#ifdef USE_INSTANCING_COLOR
  tintAndSlot.rgb = instanceColor;
#endif
#ifdef IMPOSTOR_PACK
  tintAndSlot.w = impostorSlot;
#endif
  return gl_InstanceID;
}
#endif`;var io=`
#define IMPOSTOR_PATCHED
vec3 impostorPatchedOffset(float probe, mat4 instance) {
  vec3 point = impostorProbe(probe, impostorFrame, impostorSway);
  impostorRunStock(point, vec3(0.0, 1.0, 0.0), instance);
  return inverse(mat3(modelViewMatrix)) * (-vViewPosition - (modelViewMatrix * (instance * vec4(point, 1.0))).xyz);
}`;var ns=`
uniform float impostorViewportHeight, impostorMagnification;
uniform vec2 impostorFarRange;
bool impostorIsInView(mat4 toView) {
  vec4 center = toView * vec4(impostorFrame.xyz, 1.0);
  float scale = max(length(toView[0].xyz), max(length(toView[1].xyz), length(toView[2].xyz)));
  float reach = (2.0 * impostorFrame.w + distance(impostorPivot.xyz, impostorFrame.xyz)) * scale;
  mat4 rows = transpose(projectionMatrix);
  vec4 clip = projectionMatrix * center;
  return all(lessThan(abs(clip.xy), clip.w + reach * (vec2(length(rows[0].xyz), length(rows[1].xyz)) + length(rows[3].xyz))));
}
uvec4 impostorHalves(vec4 first, vec4 second) {
  return uvec4(packHalf2x16(first.xy), packHalf2x16(first.zw), packHalf2x16(second.xy), packHalf2x16(second.zw));
}
void main() {
  gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  mat4 instance;
  vec4 tintAndSlot;
  int index = impostorReadInstance(instance, tintAndSlot);
#ifdef IMPOSTOR_LEVEL
  float rank = floor(tintAndSlot.y / 16384.0), grain = tintAndSlot.z, group = tintAndSlot.w;
  tintAndSlot = vec4(impostorTint(tintAndSlot.x), tintAndSlot.y - 16384.0 * rank);
#endif
  impostorLoad(int(tintAndSlot.w));
  float fade = impostorFade(instance, impostorFrame.xyz, impostorSwitch.x);
#ifdef IMPOSTOR_LEVEL
  float range = distance(impostorViewer, (modelMatrix * (instance * vec4(impostorFrame.xyz, 1.0))).xyz);
  vec4 gain = impostorStandIn(range, impostorFarRange, grain * impostorMagnification, rank, group);
  if (fade <= 0.0 || gain.w <= 0.0) return;
  tintAndSlot.rgb *= gain.rgb;
#endif

  float value = 0.0;
  mat4 bent = instance;
#if defined(IMPOSTOR_MOVES) || defined(IMPOSTOR_COLORS)
  value = impostorValueOf(index);
#endif
#ifdef IMPOSTOR_MOVES
  bent += mat4(inverse(mat3(modelMatrix))) * impostorBend(modelMatrix * instance, impostorFrame, impostorSway, vec4(impostorWeather, value));
#endif
#ifdef IMPOSTOR_PATCHED
  bent += impostorThrough(impostorPatchedOffset(0.0, instance), impostorPatchedOffset(1.0, instance), impostorPatchedOffset(2.0, instance),
                          impostorPatchedOffset(3.0, instance), impostorFrame, impostorSway);
#endif
#ifdef IMPOSTOR_HAS_STOCK
  vImpostorInstanceRows = mat3x4(transpose(bent));
#endif
  mat4 toView = modelViewMatrix * bent;  // viewMatrix is stale in a point light's pass.
#ifndef IMPOSTOR_LEVEL
  if (fade <= 0.0 || !impostorIsInView(toView)) return;  // Most of a forest's instances end here.
#endif

#ifdef IMPOSTOR_PACK
  vec2 corner = texelFetch(impostorTable, ivec2(${A.length} + int(uv.x), tintAndSlot.w), 0).xy;
#ifdef IMPOSTOR_LEVEL
  if (uv.y > 0.5) corner = vec2(int(uv.x) & 1, int(uv.x) >> 1);  // Of a lean card's square.
#endif
#else
  vec2 corner = uv;
#endif
  mat3 fromView = inverse(mat3(toView));
  vec4 eye = impostorEye(fromView * -toView[3].xyz, fromView[2], projectionMatrix[3][3] == 1.0);
  mat4 starts, rates;
#ifdef IMPOSTOR_SHADOW
  float pixelSize = 0.0;
  vec3 point = impostorCardPoint(corner, eye);
  impostorCardRays(point, eye, starts, rates);
#else
  float pixelSize = impostorPixelSize((projectionMatrix * toView * vec4(impostorFrame.xyz, 1.0)).w, projectionMatrix[1][1] * impostorViewportHeight, fromView[0], fromView[1]);
  vec3 point;
  impostorCorner(corner, eye, pixelSize, point, starts, rates);
#endif
#ifdef IMPOSTOR_LEVEL
  vec3 stretch = impostorStretch(eye, pixelSize, gain.w, group);
  point = impostorStretched(point, eye, stretch);
  starts[3].xyz *= stretch.z;
#endif
  vImpostorStarts = mat3x4(starts);
  vImpostorRates = mat3x4(rates);
  vImpostorWeightsAndLevel = starts[3];
  vImpostorWindow = rates[3];
  vec3 origin = (toView * vec4(impostorFrame.xyz + impostorOrigin(point, eye) * impostorFrame.w, 1.0)).xyz;
  vec3 ray = mat3(toView) * impostorRay(point, eye) * impostorFrame.w;
  vImpostorOriginAndSlot = vec4(origin, tintAndSlot.w + 0.25 + 0.5 * value);
  vImpostorRayAndSeed = vec4(ray, impostorSeed((modelMatrix * instance[3]).xyz));
  mat4 axes = impostorNormalAxes(modelViewMatrix * instance);
  vec4 correction = impostorCorrection(eye);
  vImpostorHalvesA = impostorHalves(vec4(axes[0].xyz, correction.x), vec4(axes[1].xyz, correction.y));
  vImpostorHalvesB = impostorHalves(vec4(axes[2].xyz, correction.z), vec4(tintAndSlot.rgb * correction.w, fade));
  gl_Position = projectionMatrix * toView * vec4(point, 1.0);
#ifdef IMPOSTOR_FLAT
  vec4 front = projectionMatrix * vec4(origin + ray * impostorFront(point, eye, pixelSize), 1.0);
  gl_Position.z = front.z / front.w * gl_Position.w;
#endif
}`;function ms(r,t,e){const o=`${r}${cs()}
${ls}${de}${fs}${ro}
${t||(e?D.hooks+D.effects:"")}`;if(!e)return o+ns;const s=new dt;const i=pe(e,o,s);return`${o}${s}${i}${io}${ns}`}var ge=`${ls}${fs}
uniform float impostorSamples, impostorBacklight, impostorGlow;
vec4 impostorWholes(uvec2 halves) {
  return vec4(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y));
}
float impostorDepthOf(vec3 inView) {
  vec4 clip = projectionMatrix * vec4(inView, 1.0);
#if defined(IMPOSTOR_LOGARITHMIC) && !defined(IMPOSTOR_SHADOW)
  if (projectionMatrix[3][3] != 1.0) return log2(1.0 - inView.z) * logDepthBufFC * 0.5;
#endif
#if defined(USE_REVERSED_DEPTH_BUFFER) || defined(USE_REVERSEDEPTHBUF)
  return clip.z / clip.w;
#else
  return 0.5 * clip.z / clip.w + 0.5;
#endif
}`;var we=`
  impostorLoad(int(vImpostorOriginAndSlot.w));
  vec3 cardOrigin = vImpostorOriginAndSlot.xyz, cardRay = vImpostorRayAndSeed.xyz;
  mat4 cardAxes = mat4(impostorWholes(vImpostorHalvesA.xy), impostorWholes(vImpostorHalvesA.zw), impostorWholes(vImpostorHalvesB.xy), vec4(0.0));
  vec4 tintAndFade = impostorWholes(vImpostorHalvesB.zw);
  mat4 starts = mat4(vImpostorStarts[0], vImpostorStarts[1], vImpostorStarts[2], vImpostorWeightsAndLevel);
  mat4 rates = mat4(vImpostorRates[0], vImpostorRates[1], vImpostorRates[2], vImpostorWindow);
#ifdef IMPOSTOR_SHADOW
  float pixelSize = max(length(dFdx(cardOrigin)), length(dFdy(cardOrigin))) * impostorFrame.w / length(cardRay);
  impostorSizeRays(starts, rates, pixelSize, starts, rates);
#endif
  bool isFaded = impostorDither(gl_FragCoord.xy) >= tintAndFade.w;`;var Ee=r=>`{ bool leaves = ${r}; if (leaves) discard; if (leaves) return; }`;var xe=`
  vec4 surfaceColor;
  float surfaceHeight;
  vec3 viewWeights;
  mat4 taps = impostorTrace(starts, rates, impostorModelRay(cardAxes, cardRay), surfaceColor, surfaceHeight, viewWeights);
#ifdef IMPOSTOR_LEVEL
  surfaceColor.a = impostorLayered(surfaceColor.a, starts[3].xyz);
#endif
  vec3 surfacePosition = cardOrigin + cardRay * surfaceHeight;`;var Se=r=>`${r}
${gt("#include <logdepthbuf_pars_fragment>\n#include <clipping_planes_pars_fragment>").replaceAll("varying ","")}
uniform mat4 projectionMatrix;
${ge}
void main() {${we}
  ${Ee("isFaded || !impostorMayBeSolid(starts, rates)")}${xe}
  if (surfaceColor.a < IMPOSTOR_SOLID) discard;
  vec3 vClipPosition = -surfacePosition;
#include <clipping_planes_fragment>
  gl_FragDepth = impostorDepthOf(surfacePosition - cardRay * IMPOSTOR_SOLID_SETBACK);
  gl_FragColor = vec4(0.0);
}`;var hs=r=>`${r}uniform mat4 projectionMatrix;
${ge}
#include <packing>
void main() {${we}${xe}
  ${Ee("isFaded || impostorAlpha(surfaceColor.a, taps, 0.0, 0.0) <= 0.0")}
  vec3 away = projectionMatrix[3][3] == 1.0 ? vec3(0.0, 0.0, -1.0) : normalize(surfacePosition);
  surfacePosition += away * (impostorStandBack(impostorWorldNormal(taps, cardAxes, vec3(0.0), cardRay)) * length(cardRay) / impostorFrame.w);
  gl_FragDepth = impostorDepthOf(surfacePosition);
#if REVISION >= 182
  gl_FragColor = vec4(vec3(1.0 - gl_FragDepth), 1.0);
#elif defined(FOR_POINT_LIGHT)
  vec2 range = projectionMatrix[3][2] / (projectionMatrix[2][2] + vec2(-1.0, 1.0));
  gl_FragColor = packDepthToRGBA(clamp((length(surfacePosition) - range.x) / (range.y - range.x), 0.0, 1.0));
#else
  gl_FragColor = packDepthToRGBA(gl_FragDepth);
#endif
}`;var no=`
#if NUM_SPOT_LIGHT_COORDS > 0
uniform mat4 spotLightMatrix[NUM_SPOT_LIGHT_COORDS];
#endif
#if NUM_DIR_LIGHT_SHADOWS > 0
uniform mat4 directionalShadowMatrix[NUM_DIR_LIGHT_SHADOWS];
#endif
#if NUM_POINT_LIGHT_SHADOWS > 0
uniform mat4 pointShadowMatrix[NUM_POINT_LIGHT_SHADOWS];
#endif`;var ao=`
  float surfaceNoise = impostorNoise(gl_FragCoord.xy, projectionMatrix[2].xy + projectionMatrix[3].xy, vImpostorRayAndSeed.w);
  float surfaceAlpha = impostorAlpha(surfaceColor.a, taps, max(impostorSamples, 1.0), surfaceNoise);
  ${Ee("isFaded || surfaceAlpha < 0.002")}
  vec3 meanNormal = impostorWorldNormal(taps, cardAxes, vec3(cardAxes[0].w, cardAxes[1].w, cardAxes[2].w), cardRay);
  vec3 surfaceInWorld = (surfacePosition - viewMatrix[3].xyz) * mat3(viewMatrix);
#ifdef IMPOSTOR_HAS_STOCK
  impostorSettled = surfacePosition;
  {
    mat4 instance = transpose(mat4(vImpostorInstanceRows[0], vImpostorInstanceRows[1], vImpostorInstanceRows[2], vec4(0.0, 0.0, 0.0, 1.0)));
    mat4 toView = modelViewMatrix * instance;
    impostorRunStock(inverse(mat3(toView)) * (surfacePosition - toView[3].xyz), normalize(meanNormal * mat3(toView)), instance);
  }
#endif
  vViewPosition = vClipPosition = -surfacePosition;
  vNormal = normalize(meanNormal);
  vFogDepth = -surfacePosition.z;
#ifndef IMPOSTOR_FLAT
  gl_FragDepth = impostorDepthOf(surfacePosition);
#endif`;var co=`
  {
    vec4 mvPosition = vec4(surfacePosition, 1.0), worldPosition = vec4(surfaceInWorld, 1.0);
    vec3 transformedNormal = vNormal;
#define HAS_NORMAL
#include <shadowmap_vertex>
  }`;var lo=`
uniform mat4 projectionMatrix, modelMatrix, modelViewMatrix;
uniform mat3 normalMatrix;
vec3 impostorSettled;
`;function ps(r,t,{replacements:e,head:o="",start:s="",vertexShader:i}){const n=new dt;const a=t.includes("<shadowmap_pars_fragment>");const c=n.take(gt(t,{common:"",logdepthbuf_fragment:"",color_pars_fragment:"",color_fragment:"",normal_fragment_begin:"vec3 normal = vNormal, nonPerturbedNormal = vec3(0.0, 0.0, 1.0);",...e}),["varying","in"]);const[,l,f]=c.match(/^([^]*)void main\s*\(\s*(?:void)?\s*\)\s*{([^]*)$/)??[];const h=l.replace(/uniform\s+(\w+p\s+)?mat\d\s+(projection|model|modelView|normal)Matrix\s*;/g,"");const p=`${lo}${h}${a?no:""}
${ge}
${o}`;const m=i?pe(i,p,n,"impostorSettled"):"";return`${r}#undef FLAT_SHADED
${cs()}
${n}${p}${m}
void main() {${we}${xe}${ao}${a?co:""}${s}
{${f}}`}var us=(r,t,e)=>ps(r,t,{vertexShader:e});var fo=`
  vec3 impostorOrmHere = impostorFinish.xyz, impostorGlowHere = impostorEmission.rgb;
#ifdef IMPOSTOR_ORM
  impostorOrmHere = mix(impostorOrmHere, impostorSample(impostorOrm, impostorPlacedTaps(taps, impostorOrmPlace)), impostorMaps.y);
#endif
#ifdef IMPOSTOR_EMISSIVE
  impostorGlowHere += impostorSample(impostorEmissive, impostorPlacedTaps(taps, impostorEmissivePlace)) * impostorMaps.z;
#endif
#ifdef IMPOSTOR_TRANSLUCENCY
  float impostorPassing = impostorSample(impostorTranslucency, impostorPlacedTaps(taps, impostorTranslucencyPlace)).g * impostorMaps.w * impostorBacklight;
#endif`;var mo=`
#ifdef IMPOSTOR_COLORS
  {
    vec3 baked = impostorWorldNormal(taps, cardAxes, vec3(0.0), cardRay), lit;
    vec4 hooked = impostorMeanSurface(surfaceInWorld, baked * mat3(viewMatrix), diffuseColor.rgb, roughnessFactor,
        impostorFoliageOf(surfaceColor.rgb, impostorFoliage), clamp(2.0 * fract(vImpostorOriginAndSlot.w) - 0.5, 0.0, 1.0), impostorSway, lit);
    diffuseColor.rgb = hooked.rgb;
    roughnessFactor = hooked.w;
    meanNormal += mat3(viewMatrix) * lit - baked;
    normal = normalize(meanNormal);
  }
#endif`;var ho=`
#ifdef IMPOSTOR_TRANSLUCENCY
  reflectedLight.directDiffuse += directLight.color * BRDF_Lambert(diffuseColor.rgb) * (impostorPassing * impostorFacing(-meanNormal, directLight.direction));
#endif
`;function ds(r,t,e,o){const s={map_fragment:"",roughnessmap_fragment:"float roughnessFactor = roughness * impostorOrmHere.g;",metalnessmap_fragment:"float metalnessFactor = metalness * impostorOrmHere.b;",emissivemap_fragment:`totalEmissiveRadiance += impostorGlowHere * impostorGlow;${mo}`,aomap_fragment:"reflectedLight.indirectDiffuse *= impostorOrmHere.r;",opaque_fragment:`if (impostorFinish.w > 0.0) outgoingLight = diffuseColor.rgb;
${ue.ShaderChunk.opaque_fragment}`};return ps(r,e,{replacements:s,head:t,start:fo,vertexShader:o}).replace(/vec4 diffuseColor = [^;]*;/,"$&\ndiffuseColor *= vec4(surfaceColor.rgb * tintAndFade.rgb, surfaceAlpha);").replace(/(RE_Direct\( directLight, \w+, )\w+(.*;)/g,`{ $1impostorLitNormal(meanNormal, directLight.direction)$2${ho}}`)}function j(r,t,e){let o=false;const s=c=>(...l)=>{const f=o;o=true;try{return c.apply(r,l)}finally{o=f}};const i=c=>Object.assign((...l)=>o?c.apply(r,l):e(s(c),...l),{toString:()=>String(c)});let n=i(Reflect.get(r,t));Reflect.deleteProperty(r,t);const a={get:()=>n,set:c=>void(n=i(c))};Object.setPrototypeOf(r,Object.create(Object.getPrototypeOf(r),{[t]:a}));return(...c)=>s(n)(...c)}var at=()=>_.ShaderLib.physical;var po=parseInt(_.REVISION);var ct=class r extends _.MeshStandardMaterial{#t;#e;#s;#o;#r={isFlat:false,isLean:false};#i;constructor(t,e){super(e);this.#t=t;const o=()=>t.headerFor({...this.#r,sorts:true});this.#s=j(this,"customProgramCacheKey",()=>this.#a(o()));this.#e=j(this,"onBeforeCompile",(i,n,a)=>{const{fragmentShader:c,vertexShader:l}=this.#c(a);const f=l!==at().vertexShader&&c!==at().fragmentShader;const h=o()+(f?"#define IMPOSTOR_HAS_STOCK\n":"");this.#l(n,a,h,ds(h,t.effectsGlsl,c,f?l:void 0))});j(this,"onBeforeRender",(i,...n)=>{i(...n);t.beforeColor(n[0],n[1],n[2],n[4],this)});this.solidMaterial=this.#n(()=>t.headerFor({sorts:true}),Se,{side:_.DoubleSide,colorWrite:false,clipping:true});this.solidMaterial.onBeforeRender=(i,n,a,c,l)=>{Object.assign(this.refreshed(this.solidMaterial),{clippingPlanes:this.clippingPlanes,clipIntersection:this.clipIntersection});t.beforeDepth(i,n,a,l,this)};const s=i=>this.#n(()=>`${t.headerFor({})}#define IMPOSTOR_SHADOW
#define REVISION ${po}
#define ${i}
`,hs);this.shadowMaterial=s("FOR_OTHER_LIGHT");this.pointShadowMaterial=s("FOR_POINT_LIGHT");this.#i=new st(this,(i,n)=>{const a=`${t.headerFor({isTested:true})}#define IMPOSTOR_HAS_STOCK
`;this.#l(i,n,a,us(a,i.fragmentShader,i.vertexShader))})}belongsTo(t){return t===this.#t}chooseVariant(t,e=false){this.#r={isFlat:t,isLean:e};return it(this,this.#t.revision,this.#s(),t,e)}refreshed(t){return it(t,this.#t.revision,this.#s())}understudyOf(t){return this.#i.of(t,this.#a(this.#t.headerFor({isTested:true})))}clone(){return this.#t.counted(new r(this.#t).copy(this))}dispose(){for(const t of[this.solidMaterial,this.shadowMaterial,this.pointShadowMaterial])t.dispose();super.dispose()}#a(t){return`${t} ${this.#t.effectsGlsl} ${this.#s()}`}#n(t,e,o){const s=new _.ShaderMaterial(o);s.customProgramCacheKey=()=>`${e===Se} ${this.#a(t())}`;s.onBeforeCompile=(i,n)=>{this.#l(i,n,t(),e(t()));Object.assign(i,{defines:this.defines})};return s}#c(t){const e=this.#s();if(this.#o?.key===e)return this.#o?.source;const o={...at(),uniforms:_.UniformsUtils.clone(at().uniforms),defines:this.defines};this.#e(o,t);return(this.#o={key:e,source:o}).source}#l(t,e,o,s){const{vertexShader:i,uniforms:n}=this.#c(e);const a=Object.entries(n).filter(([l])=>!(l in at().uniforms));const c=this;Object.assign(t.uniforms,Object.fromEntries(a),this.#t.effects.hooks.uniforms,this.#t.uniforms,{impostorGlow:{get value(){return c.emissiveIntensity}}});t.vertexShader=ms(o,this.#t.effectsGlsl,i===at().vertexShader?void 0:i);t.fragmentShader=s}};import*as L from"three";var uo=16;var go=96;var gs=Symbol.for("impostor meshes, by camera");var Ut=class{#t;#e;constructor(t,e,o,{matrixWorldInverse:s,projectionMatrix:i},n,a){const c=new L.Matrix4().multiplyMatrices(s,t.matrixWorld);this.card=t;this.order=e.seenBy(c);this.drawRange=a;this.#t=e;this.#e=c.clone().invert();const[l,f]=wo(i.clone().multiply(c),this.order.direction);const h=t.matrixWorld.getMaxScaleOnAxis();const p=e.largestReach+o.reachFor(e.largestRadius*h)/h;this.first=e.countBefore(this.order,l-p);this.end=e.countBefore(this.order,f+p);const m=e.largestRadius*c.getMaxScaleOnAxis()*Math.abs(i.elements[5])*n;const u=i.elements[15]===1;this.firstLarge=u?m>Tt?this.first:this.end:this.placeAt(m/Tt);this.depths=[this.first,this.end-1].map(d=>-e.footAt(this.order,d).applyMatrix4(c).z)}placeAt(t){const e=new L.Vector3(0,0,-t).applyMatrix4(this.#e).dot(this.order.direction);return L.MathUtils.clamp(this.#t.countBefore(this.order,e),this.first,this.end)}draw(t,e){const o=L.MathUtils.clamp(this.firstLarge,t,e);if(t<o)this.drawRange(this,t,o,true);if(o<e)this.drawRange(this,o,e,false)}};function wo(r,t){const e=r.invert();const o=Array.from({length:12},(i,n)=>new L.Vector4(n&1?1:-1,n&2?1:-1,(n>>2)-1,1).applyMatrix4(e));if(o.some(({w:i})=>!(i>0)))return[-Infinity,Infinity];const s=o.map(({x:i,y:n,z:a,w:c})=>(i*t.x+n*t.y+a*t.z)/c);return[Math.min(...s),Math.max(...s)]}function Eo(r){const t=r.filter(({first:a,end:c})=>a<c).sort((a,c)=>c.depths[0]+c.depths[1]-a.depths[0]-a.depths[1]);const e=t.length>1?L.MathUtils.clamp(Math.floor(go/t.length),1,uo):1;const o=t.flatMap(a=>a.depths).filter(Number.isFinite);const s=Math.max(...o);const i=Math.max(Math.min(...o),s/100);const n=t.map(({first:a})=>a);for(let a=1;a<=e;a++){const c=s*(i/s)**(a/e);t.forEach((l,f)=>{const h=a<e&&s>0?Math.max(l.placeAt(c),n[f]):l.end;l.draw(n[f],h);n[f]=h})}}function ve(r,t){const e=Reflect.get(r,gs)??new WeakMap;Reflect.set(r,gs,e);if(!e.has(t))e.set(t,new Map);return e.get(t)}function ws(r,t){const e=[...r.values()].filter(o=>o?.card.renderOrder===t.card.renderOrder).flatMap(o=>o??[]);for(const{card:o}of e)r.set(o,null);Eo([t,...e])}function kt(r){if(!r.moves&&!r.colors)return"";const t=D.hooks.replace(/^\w+ (\w+)\([^}]*}/gm,(e,o)=>r.defines(o)?"":e);return`
${r.moves?"#define IMPOSTOR_MOVES":""}
${r.colors?"#define IMPOSTOR_COLORS":""}
${r.hooks.glsl??""}
${t}
${D.effects}
uniform vec3 impostorWeather;
uniform highp sampler2D impostorValues;
float impostorValueOf(int index) {
  return ${r.hooks.glsl?`texelFetch(impostorValues, ivec2(index % ${O}, index / ${O}), 0).r`:"0.0"};
}
`}import*as T from"three";var Re=Symbol.for("impostor patch");var Te="impostor caster";var Wt=/void main\s*\(\s*(void)?\s*\)\s*{/;var Es=`
flat varying float vImpostorFade;
#ifdef IMPOSTOR_COLORS
flat varying vec4 vImpostorTintAndValue;
varying vec3 vImpostorPosition;
#endif`;var xo=`
  mat4 impostorMatrix = impostorInstance();
  int impostorIndex = gl_InstanceID;
#ifdef USE_BATCHING
  impostorIndex = int(getIndirectIndex(gl_DrawID));
  impostorMatrix = getBatchingMatrix(getIndirectIndex(gl_DrawID));
#endif
  vImpostorFade = impostorFade(impostorMatrix, impostorFrame.xyz, impostorShare);
  impostorMatrix = modelMatrix * impostorMatrix;`;var So=`
#ifdef IMPOSTOR_MOVES
  transformed += inverse(mat3(impostorMatrix)) *
      impostorOffset(transformed, impostorMatrix, impostorFrame, impostorSway, vec4(impostorWeather, impostorValueOf(impostorIndex)));
#endif
#ifdef IMPOSTOR_COLORS
  vImpostorPosition = (impostorMatrix * vec4(transformed, 1.0)).xyz;
  vImpostorTintAndValue = vec4(vec3(1.0), impostorValueOf(impostorIndex));
#ifdef USE_INSTANCING_COLOR
  vImpostorTintAndValue.rgb = instanceColor;
#endif
#ifdef USE_BATCHING_COLOR
  vImpostorTintAndValue.rgb = getBatchingColor(getIndirectIndex(gl_DrawID)).rgb;
#endif
#endif`;var vo=r=>`
#ifdef IMPOSTOR_COLORS
#ifndef STANDARD
  float roughnessFactor = 1.0;
#endif
  vec4 impostorHooked = impostorSurface(vImpostorPosition, ${r}, diffuseColor.rgb, roughnessFactor,
      impostorFoliageOf(diffuseColor.rgb / max(vImpostorTintAndValue.rgb, 0.0001), impostorFoliage), vImpostorTintAndValue.w);
  diffuseColor.rgb = impostorHooked.rgb;
  roughnessFactor = impostorHooked.w;
#endif`;function Ro(r,t){const e=a=>t&&!a.includes("<common>")?"#include <common>\n":"";const o=r.vertexShader.includes("<batching_pars_vertex>")?"":"#include <batching_pars_vertex>";r.vertexShader=r.vertexShader.replace("#include <begin_vertex>",T.ShaderChunk.begin_vertex).replace(/vec3 transformed\b[^;]*;/,a=>`${a}${So}
`).replace(Wt,a=>`
${e(r.vertexShader)}${o}
${t}${de}${Es}
uniform vec4 impostorFrame, impostorSway;
uniform float impostorShare;
${a}${xo}
`);const[s,i]=r.fragmentShader.includes("#include <emissivemap_fragment>")?["#include <emissivemap_fragment>","normalize(normal * mat3(viewMatrix))"]:["#include <specularmap_fragment>","normalize(cross(dFdx(vImpostorPosition), dFdy(vImpostorPosition)))"];const n=r.fragmentShader.includes(s)?t:"";r.fragmentShader=r.fragmentShader.replace(s,`${s}${vo(i)}
`).replace(Wt,a=>`${n}${Es}
uniform vec4 impostorFoliage;
${as}
${a} if (impostorDither(gl_FragCoord.xy) < vImpostorFade) discard;
`)}var xs={impostorFadeRange:{value:new T.Vector2(1e30,2e30)},impostorSway:{value:new T.Vector4(0,1,0,0)}};var lt=class r{#t=[];#e={};#s="";#o;#r;constructor(t,e){this.#o=t;this.#i(e);j(t,"customProgramCacheKey",o=>`impostor fade ${this.#s} ${o()}`);j(t,"onBeforeCompile",(o,s,i)=>{o(s,i);this.#a(s);if(t instanceof T.MeshDepthMaterial||t instanceof T.MeshDistanceMaterial){const n=T.ShaderChunk.map_fragment.replace("texture2D( map, vMapUv )","textureLod( map, vMapUv, 0.0 )");s.fragmentShader=s.fragmentShader.replace("#include <map_fragment>",n)}});j(t,"onBeforeRender",(o,...s)=>{const[i,,,n,a]=s;if(n[X]&&!a[X])Oe(a,n[X]);this.bind(i,a);o(...s)});this.#r=new st(t,o=>{this.#a(o);this.#c(o)});t.needsUpdate=true}static of(t,e){if(!Reflect.has(t,Re))Reflect.set(t,Re,new r(t,e));return Reflect.get(t,Re)}bind(t,e){if(this.#i(e))ot(t);it(this.#o,this.#s)}release(t){this.#t=[];Object.assign(this.#e,xs);ot(t)}understudyOf(t){return this.#r.of(t,`impostor fade ${this.#s} ${Boolean(this.#n)}`)}#i(t){const e=Reflect.get(t,X);const o=[e,e?.effects.hooks,e?.effects.isBlown,H(t)];if(o.every((s,i)=>s===this.#t[i]))return false;this.#t=o;Object.assign(this.#e,e?.effects.hooks.uniforms,e?.uniforms??xs,{impostorValues:{value:H(t)}});this.#s=e?kt(e.effects):"";return true}#a(t){const e=this.#e;for(const o of Object.keys(e))t.uniforms[o]={get value(){return e[o].value}};Ro(t,this.#s)}get#n(){return this.#o.alphaTest>0?Reflect.get(this.#o,"map"):void 0}#c(t){const e=this.#n;if(!e)return;const o=this.#o;Object.assign(t.uniforms,{impostorMap:{value:e},impostorMapMatrix:{value:e.matrix},impostorMapCutoff:{get value(){return o.alphaTest}}});t.vertexShader=t.vertexShader.replace(Wt,`uniform mat3 impostorMapMatrix;
varying vec2 vImpostorUv;
$& vImpostorUv = (impostorMapMatrix * vec3(uv, 1.0)).xy;`);t.fragmentShader=t.fragmentShader.replace(Wt,`uniform sampler2D impostorMap;
uniform float impostorMapCutoff;
varying vec2 vImpostorUv;
$& if (texture(impostorMap, vImpostorUv).a < impostorMapCutoff) discard;`)}};function Me(r,t,e){const o=r[t];Reflect.set(r,t,(...s)=>{Reflect.apply(o,r,s);e(...s)})}function Oe(r,t){const e=!Reflect.has(r,X);for(const o of[r,r.geometry])Reflect.set(o,X,t);for(const o of[r.material].flat())lt.of(o,r);if(!e)return;r.customDepthMaterial??=new T.MeshDepthMaterial({name:Te,...parseInt(T.REVISION)<182&&{depthPacking:T.RGBADepthPacking}});r.customDistanceMaterial??=new T.MeshDistanceMaterial({name:Te});Me(r,"onBeforeShadow",(o,s,i,n,a,c)=>lt.of(c,r).bind(o,r));Me(r,"onAfterShadow",(o,s,i,n,a,c)=>void(c.name===Te||lt.of(c,r).release(o)));Me(r,"onBeforeRender",(o,s,i,n,a,c)=>{const l=Array.isArray(r.material)?r.material[Reflect.get(c,"materialIndex")]:r.material;const f=lt.of(l,r);if(a===l||a instanceof T.RawShaderMaterial)return;f.bind(o,r);W(o,s,i,r,f.understudyOf(a),c);rt(r)})}var ye=r=>`vec4(${[...r]})`;var Ss=r=>Object.entries(r).map(([t,e])=>e?`#define ${t} ${e}
`:"").join("");var Ie=new WeakMap;function To(r){const[t,e]=[r.getRenderTarget(),r.getContext()];if(!t&&!Ie.has(r))Ie.set(r,e.getParameter(e.SAMPLES));return Math.max(Math.min(t?.samples??Ie.get(r)??1,r.capabilities.maxSamples),1)}function Ae(r){const t=r.getRenderTarget();return Boolean(t?.texture.generateMipmaps&&!t.resolveDepthBuffer&&!t.resolveStencilBuffer)}var z=class{revision=0;effectsGlsl="";fadeOut=Oe;#t;#e;#s;constructor({uniforms:t,settings:e,slots:o,table:s,cards:i,effects:n,counted:a}){this.uniforms={...t,impostorWeather:n,impostorValues:{value:null},impostorViewportHeight:{value:1},impostorInstances:{value:null},impostorOrder:{value:null},impostorFirst:{value:0}};this.effects=n;this.counted=a;this.#t=new Nt(o);this.#s=Boolean(e.transparent);const[,c,l,f]=t.impostorMaps.value;const h=s?Ye(s).map((p,m)=>[A[m],Array.isArray(p)?ye(p):`impostorColumn${p}`]):["impostorMaps","impostorDepthChannel","impostorFinish","impostorEmission"].map(p=>[p,ye(t[p].value)]);this.#e=Ss({...Object.fromEntries(h),impostorStyle:false,IMPOSTOR_PACK:Boolean(s),IMPOSTOR_LEVEL:Boolean(i),IMPOSTOR_ORM:c>0,IMPOSTOR_EMISSIVE:l>0,IMPOSTOR_TRANSLUCENCY:f>0});this.material=a(new ct(this,e))}checkHooks({displacement:t,surface:e}){if(t||e)throw new Error("WebGLRenderer takes hooks as text, in `glsl`; functions are for WebGPURenderer")}restyle(){this.effectsGlsl=kt(this.effects);this.revision++}headerFor({sorts:t=false,isFlat:e=false,isLean:o=false,isTested:s=false}){const[i,n,a,c]=this.uniforms.impostorStyle.value;const l=ye([o?0:i,n,a,s?0:c]);return this.#e+Ss({impostorStyle:l,IMPOSTOR_SORTS:t&&this.#s,IMPOSTOR_FLAT:e})}materialOf({material:t}){return t instanceof ct&&t.belongsTo(this)?t:this.material}prepareCard(t){Object.defineProperties(t,{customDepthMaterial:{get:()=>this.materialOf(t).shadowMaterial,set(){}},customDistanceMaterial:{get:()=>this.materialOf(t).pointShadowMaterial,set(){}}});t.onBeforeShadow=(o,s,i,n,a,c)=>{this.materialOf(t).refreshed(c);this.bindValues(o,t);this.beforeShadow(o,i,n,t)};t.onBeforeRender=(o,s,i,n,a)=>{if(a instanceof ct)return;if(!(a instanceof Y.RawShaderMaterial)){this.readTarget(o,t);this.beforeUnderstudy(o,i,t);W(o,s,i,t,this.materialOf(t).understudyOf(a))}rt(t)};if(!this.#s)return;const e=new k(t.geometry,this.material.solidMaterial);e.onBeforeRender=(o,s,i,n,a)=>void(a===e.material||rt(e));t.add(e)}beforeShadow(){}beforeUnderstudy(){}readTarget(t,e){this.uniforms.impostorSamples.value=To(t);this.uniforms.impostorViewportHeight.value=t.getCurrentViewport(new Y.Vector4).w;this.bindValues(t,e)}bindValues(t,e){if(this.uniforms.impostorValues.value!==H(e))ot(t);this.uniforms.impostorValues.value=H(e)}bindOrder(t,e,o,s){this.uniforms.impostorInstances.value=e;this.uniforms.impostorOrder.value=o;this.uniforms.impostorFirst.value=s;ot(t)}#o(t,{card:e,order:o},s){this.bindValues(t,e);this.bindOrder(t,this.#t.of(e).instances(),o.texture,s)}#r(t,e,o,s){return new Ut(s,this.#t.of(s),this.effects,o,this.uniforms.impostorViewportHeight.value,(i,n,a,c)=>{const{count:l}=s;this.#o(t,i,n);s.count=a-n;W(t,e,o,s,this.materialOf(s).chooseVariant(c));s.count=l})}beforeDepth(t,e,o,s,i){const n=s.parent;this.readTarget(t,n);const a=Ae(t);if(!(n instanceof Y.InstancedMesh))return a?W(t,e,o,n,i.chooseVariant(false)):void 0;const c=this.#r(t,e,o,n);if(a)c.draw(c.first,c.end);else ve(t,o).set(n,c);this.#o(t,c,c.first);s.drawnCount=c.end-c.first}beforeColor(t,e,o,s,i){this.readTarget(t,s);if(!(s instanceof Y.InstancedMesh&&this.#s))return void i.chooseVariant(false);const n=ve(t,o);const a=n.get(s);n.delete(s);if(a!==null)ws(n,a??this.#r(t,e,o,s));rt(s)}};var vs=[0,2,1,1,2,3];function Mo(r){const[t,e]=[[...r.attributes.uv.array],[...r.index?.array??[]]];const o=e.length;for(let s=1;s<=nt;s++){e.push(...vs.map(i=>t.length/2+i));t.push(0,s,1,s,2,s,3,s)}r.setAttribute("uv",new _e.Float32BufferAttribute(t,2));r.setAttribute("position",new _e.Float32BufferAttribute([...r.attributes.position.array,...Array(12*nt).fill(0)],3));r.setIndex(e);return o}var jt=class extends z{#t;#e=0;constructor(t){super(t);this.#t=t.cards}prepareCard(t){super.prepareCard(t);this.#e||=Mo(t.geometry)}beforeShadow(t,e,o,s){const i=Ht(t,s,o);const n=this.#t.seenBy(o,s.matrixWorld,i&&Ft(pt(e,s.matrixWorld,this.#t.margin),i));this.#s(t,s,n.order,{first:0,end:n.list.count,size:J})}beforeUnderstudy(t,e,o){const{list:s,order:i}=this.#t.seenBy(e,o.matrixWorld);this.#s(t,o,i,{first:0,end:s.count,size:J})}beforeDepth(t,e,o,s,i){const n=s.parent;if(Ae(t))this.beforeColor(t,e,o,n,i);this.readTarget(t,n);const{list:{slices:a,count:c},order:l}=this.#t.seenBy(o,n.matrixWorld);this.#s(t,n,l,{first:a.find(({size:f})=>f!==C)?.first??c,end:c,size:J})}beforeColor(t,e,o,s,i){this.readTarget(t,s);const{list:n,order:a}=this.#t.seenBy(o,s.matrixWorld);for(const{first:c,end:l,size:f}of n.slices){const h=f===C?l-(l-c)%nt:l;for(const p of[{first:c,end:h,size:f},{first:h,end:l,size:f}].filter(m=>m.first<m.end)){this.#s(t,s,a,p);W(t,e,o,s,i.chooseVariant(f<=J&&i.transparent,f===C))}}s.geometry.instanceCount=0}#s(t,e,o,{first:s,end:i,size:n}){const{geometry:a}=e;this.bindOrder(t,this.#t.instances,o,s);const c=n===C?Math.min(i-s,nt):1;a.instanceCount=(i-s)/c;if(n===C)a.setDrawRange(this.#e,vs.length*c);else a.setDrawRange(0,this.#e)}};var Oo=170;var yo=180;var Io=["nearest","blend","parallax","march"];var Ao=["spherical","screen","cylindrical","snapped"];var _o=[{},{alphaToCoverage:true,blending:g.CustomBlending,blendSrc:g.OneFactor,blendDst:g.ZeroFactor,blendDstAlpha:g.OneMinusSrcAlphaFactor},{},{transparent:true,depthWrite:false,forceSinglePass:true}];function Rs(r,t){if(!t.includes(r))throw new Error(`"${r}" is not one of this impostor's ${t.join(", ")}`);return t.indexOf(r)}function be({card:r,frame:t,pivot:e,assets:o},s=new g.BufferGeometry){const{outline:i,bounds:n}=r;const a=i.flatMap(([l,f])=>[t.center[0]+l,t.center[1]+f,e[2]]);const c=i.flatMap(([l,f],h)=>o?[h,0]:[.5+l/(2*t.radius),.5-f/(2*t.radius)]);s.setAttribute("position",new g.BufferAttribute(new Float32Array(a),3));s.setAttribute("uv",new g.BufferAttribute(new Float32Array(c),2));s.setIndex(i.slice(2).flatMap((l,f)=>[0,f+1,f+2]));s.boundingBox=new g.Box3().setFromArray([...n.min,...n.max]);s.boundingSphere=new g.Sphere(new g.Vector3().fromArray(n.center),n.radius);return s}var He=class{#t=0;#e;constructor(t){this.#e=t}add(t){let e=1;this.#t++;t.addEventListener("dispose",()=>{this.#t-=e;e=0;if(this.#t===0)this.#e()});return t}};var zt=class{effects=new Ot;#t;#e;#s;#o;#r;#i=[];constructor({manifest:t,textures:e,nearMeshes:o,Materials:s},i=void 0){this.#s=Boolean(i);this.#o=o;this.manifest=t;this.#e=new Map(t.assets?.map(p=>[p.name,p]));this.geometry=be(t,i&&new g.InstancedBufferGeometry);this.uniforms={impostorSamples:{value:1},impostorBacklight:{value:.5},impostorViewer:{value:new g.Vector3},impostorFadeRange:{value:new g.Vector2(-2,-1)},...i&&{impostorMagnification:{value:0},impostorFarRange:{value:new g.Vector2(1e30,2e30)}}};for(const[p,m]of Object.entries(t.runtime.uniforms))this.uniforms[p]={value:new g.Vector4().fromArray(m)};for(const[p,m]of Object.entries(e))this.uniforms[p]={value:m};if(t.runtime.table)this.uniforms.impostorTable={value:Ke(t.runtime.table)};for(const p of[e.impostorNormal,e.impostorDepth]){if(p!==e.impostorDiffuse)p.minFilter=g.LinearMipmapNearestFilter}const n={side:g.DoubleSide,metalness:1,..._o[t.runtime.uniforms.impostorStyle[3]]};const a=t.assets?.flatMap(({frames:p})=>p)??[t];const c=a.map(({pivot:p,frame:m,card:u})=>({pivot:p,radius:m.radius,reach:u.bounds.radius+Math.hypot(...p.map((d,w)=>d-m.center[w]))}));const[l,f]=[0,1].map(()=>new He(()=>this.#a()));const h={uniforms:this.uniforms,settings:n,slots:c,table:t.runtime.table,cards:i,effects:this.effects,glsl:D,counted:p=>l.add(p)};this.#t=new(i&&s===z?jt:s)(h);this.material=this.#t.material;if(this.#t instanceof z)this.shadowMaterial=this.#t.material.shadowMaterial;this.raycasts=new $t(e,a,(p,m)=>this.#n(p,m));this.#r={raycasts:this.raycasts,prepare:p=>this.#t.prepareCard(f.add(Object.assign(p,{castShadow:true,receiveShadow:true})))}}setMode(t){this.uniforms.impostorStyle.value.x=Rs(t,Io.slice(0,"depth"in this.manifest.maps?4:2));this.#t.restyle()}setBillboard(t){this.uniforms.impostorStyle.value.y=Rs(t,Ao);this.#t.restyle()}setTranslucency(t){this.uniforms.impostorBacklight.value=t}setWind({x:t,z:e},o=void 0){if(![t,e,o??0].every(Number.isFinite))throw new TypeError("the wind is a vector with an x and a z, and the time is a number");const{isBlown:s}=this.effects;Object.assign(this.effects,{seconds:o,isBlown:true}).wind.set(t,e);if(!s)this.#t.restyle()}setHooks(t){this.#t.checkHooks(t);this.effects.hooks={...t};this.#t.restyle()}setValueAt(t,e,o){t.traverse(s=>{const i=Reflect.get(s,"instanceMatrix")?.count??Reflect.get(s,"maxInstanceCount")??1;if(s instanceof g.Mesh&&!(s instanceof k))q(s,e,o,i)})}createMesh(t,e=0){if(this.#s)return Object.assign(new tt(this.#r,this.geometry,this.material),{name:"cards",frustumCulled:false,raycast(){}});if(!this.manifest.assets)return new tt(this.#r,this.geometry,this.material);const o=be(this.manifest);o.setAttribute("impostorSlot",new g.BufferAttribute(new Float32Array(this.manifest.card.outline.length),1));const s=new tt(this.#r,o,this.material);this.setAsset(s,0,t??this.manifest.assets[0].name,e);return s}createInstances(t){const e=new g.InstancedBufferAttribute(new Float32Array(t),1);const o=this.manifest.assets?be(this.manifest).setAttribute("impostorSlot",e):this.geometry;return new At(this.#r,o,this.material,t)}setAsset(t,e,o,s=0){const{slot:i,frames:n}=this.#l(o);const a=t.geometry.getAttribute("impostorSlot");const c=i+g.MathUtils.euclideanModulo(Math.floor(s),n.length);if(t instanceof g.InstancedMesh)a.setX(e,c);else a.array.fill(c);a.needsUpdate=true}switchShare(t){return this.#n(this.#c(t),"impostorSwitch")[0]}updateSwitch(t,e,o=this.manifest.runtime.switchPixels){const s=te(t);const i=this.manifest.frame.radius*e*t.projectionMatrix.elements[5]*(s||1)/o;t.localToWorld(this.uniforms.impostorViewer.value.set(0,0,s));return this.uniforms.impostorFadeRange.value.set(i,ht*i).y}fadeMesh(t,e){const o=this.#c(e);const{impostorViewer:s,impostorFadeRange:i}=this.uniforms;const n=["impostorFrame","impostorSway","impostorFoliage"].map(c=>[c,{value:new g.Vector4().fromArray(this.#n(o,c))}]);const a=this.#i[o]??={effects:this.effects,uniforms:{impostorViewer:s,impostorFadeRange:i,impostorWeather:this.effects,impostorShare:{value:this.switchShare(e)},...Object.fromEntries(n)}};t.traverse(c=>{if(c instanceof g.Mesh)this.#t.fadeOut(c,a)})}async loadNearMesh(t){const{nearMesh:e}=this.manifest.assets?this.#l(t):this.manifest;if(!e)throw new Error(`this export has no near mesh; make it with ${this.manifest.assets?"--near-meshes":"--near-mesh MODEL"}`);const o=await this.#o.load(e.file);ze(o);o.traverse(s=>Object.assign(s,{castShadow:true,receiveShadow:true}));this.fadeMesh(o,t);return o}dispose(){this.#a();this.geometry.dispose();this.material.dispose()}#a(){for(const{value:t}of Object.values(this.uniforms))if(t instanceof g.Texture)t.dispose()}#n(t,e){const{table:o,uniforms:s}=this.manifest.runtime;return o?ne(o,t,e):s[e]??(e.endsWith("Place")?[0,0,1,1]:[1,1,1,1])}#c(t){return this.manifest.assets?this.#l(t).slot:0}#l(t){const e=this.#e.get(t??"");if(!e)throw new Error(`"${t}" is not one of this pack's assets: ${[...this.#e.keys()].slice(0,20).join(", ")}`);return e}};async function bo(r){const t="backend"in r;const e=t?yo:Oo;if(parseInt(g.REVISION)<e){throw new Error(`impostors need three.js r${e} or newer with ${t?"WebGPU":"WebGL"}Renderer, and this is r${g.REVISION}; update three.js`)}if(!t)return z;await r.init();return(await import("./impostor.nodes.js")).NodeMaterials}async function Ts(r,t,e){const[o,s]=await Promise.all([bo(t),Jt(String(r))]);const i=await s.json().catch(a=>Promise.reject(new Error(`${Zt(String(r))} is not JSON; check its address`,{cause:a})));if(!i.runtime)throw new Error(`${r} is not an export; make one with \`impostor export --for threejs\``);const n=new _t(s.url,e);return{Materials:o,manifest:Ze(i),files:n,nearMeshes:new Dt(n)}}async function Ai(r,t,e={}){const{files:o,...s}=await Ts(r,t,e);return new zt({...s,textures:await oe(s.manifest.runtime.textures,o,t)})}async function _i(r,t,e={}){const{files:o,...s}=await Ts(r,t,e);const{manifest:i,nearMeshes:n}=s;if(!i.placements)throw new Error(`${r} is not a level; make one with \`impostor level --for threejs\``);const[a,c,l]=await Promise.all([oe(i.runtime.textures,o,t),o.read(i.placements.file,"file of placements",f=>new St(new DataView(f))),Promise.all((i.assets??[]).flatMap(({nearMesh:f})=>f?[n.load(f.file)]:[]))]);return new Pt(f=>new zt({...s,textures:a},f),c,l)}export{zt as Impostor,Pt as Level,Ai as loadImpostor,_i as loadLevel};
