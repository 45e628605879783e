// Impostors for three.js, with WebGLRenderer or WebGPURenderer: lit, instanced, and casting and receiving shadows.
// impostor.d.ts describes what it exports.
// This file is generated, and so must not be edited.

import*as g from"three";var Z=256;var Ve=31;var Le=3;var $e=2**21-1;var bs=16384;function Hs(r){const t=[r];for(let e=r;e.length>6;t.push(e)){const s=e;e=new Float32Array(6*Math.ceil(s.length/12)).map((o,i)=>{const n=2*i-i%6;return(i%6<3?Math.min:Math.max)(s[n],s[n+6]??s[n])})}return t}function J(r,t,e){let s=0;for(let o=0;o<3;o++)s+=Math.max(r[6*t+o]-e[o],e[o]-r[6*t+3+o],0)**2;return Math.sqrt(s)}var k=(r,t,e)=>Math.sqrt((r[4*t]-e[0])**2+(r[4*t+1]-e[1])**2+(r[4*t+2]-e[2])**2);var Rt=class r{assets=[];layers=[];count=0;version=0;constructor(t){const e=c=>t.getUint32(c,true);const s=(c,l)=>new Float32Array(l).map((f,m)=>t.getFloat32(c+4*m,true));if(e(0)!==1280331081||e(4)!==1)throw new RangeError("it is not version 1 of a file of placements");let o=16;for(;this.assets.length<e(8);o+=24){this.assets.push({center:[...s(o,3)],radius:s(o+12,1)[0],slot:e(o+16),switchPixels:e(o+20)})}let i=o+12*e(12);for(;this.layers.length<e(12);o+=12){const[c,[l,f]]=[e(o),s(o+4,2)];const m=s(i,6*Math.ceil(c/Z));this.layers.push({first:this.count,count:c,radius:l,grain:f,reach:0,boxes:Hs(m)});this.count+=c;i+=m.byteLength}const n=c=>Le*(c.count>>2);let a=i+Ve*this.count;if(t.byteLength!==this.layers.reduce((c,l)=>c+n(l),a))throw new RangeError("its length is not that of its placements");this.width=Math.max(2**Math.ceil(Math.log2(4*this.count)/2),4);this.texels=new Float32Array(4*this.width*Math.ceil(4*this.count/this.width));this.spheres=new Float32Array(4*this.count);this.reaches=new Float32Array(this.count);this.assetOf=new Uint16Array(this.count);this.hidden=new Uint8Array(this.count);for(const c of this.layers){this.#t(c,t,i,a);a+=n(c)}}#t(t,e,s,o){const{texels:i,spheres:n}=this;const[a]=t.boxes;for(let c=0;c<t.count;c++){const l=t.first+c;const[f,m,p]=[s+Ve*l,16*l,6*Math.floor(c/Z)];const h=e.getUint32(f,true);const u=e.getUint32(f+4,true);const{center:d,radius:E,slot:v,switchPixels:x}=this.assets[this.assetOf[l]=e.getUint16(f+26,true)];const F=t.radius/E/32767;let[X,C,xt]=[0,0,0];for(let T=0;T<3;T++){const Xt=(T===0?h:T===1?h>>>21|u<<11:u>>>10)&$e;const q=a[p+T]+Xt/$e*(a[p+3+T]-a[p+T]);const ht=i[m+4*T]=F*e.getInt16(f+8+2*T,true);const R=i[m+4*T+1]=F*e.getInt16(f+14+2*T,true);const I=i[m+4*T+2]=F*e.getInt16(f+20+2*T,true);i[m+4*T+3]=q-ht*d[0]-R*d[1]-I*d[2];n[4*l+T]=q;X+=ht*ht;C+=R*R;xt+=I*I}n[4*l+3]=E*Math.sqrt(Math.max(X,C,xt));t.reach=Math.max(t.reach,this.reaches[l]=2*E*Math.sqrt(C)/x);i[m+12]=e.getUint32(f+27)&16777215;i[m+13]=v+bs*(31-Math.clz32(c===0?t.count:c&-c));i[m+14]=t.grain;if(c%4===0&&c+4<=t.count)i[m+15]=e.getUint32(o+Le*c/4-1,true)>>>8}}copy(){return Object.assign(Object.create(r.prototype),this,{hidden:this.hidden.slice()})}forEachIn(t,e){const s=(o,i,n)=>{if(6*n>=o.boxes[i].length||!t(o,o.boxes[i],n))return;if(i>0)return void[0,1].forEach(a=>s(o,i-1,2*n+a));for(let a=n*Z;a<Math.min((n+1)*Z,o.count);a++)e(o.first+a)};for(const o of this.layers)s(o,o.boxes.length-1,0)}};var Ne=11;function Ot(r,t){const e=new Int32Array(r.buffer,r.byteOffset,r.length);const s=new Uint32Array(r.length);let[o,i]=[new Uint32Array(r.length),new Uint32Array(r.length)];for(let a=0;a<r.length;a++){s[a]=Number.isNaN(r[a])?0:e[a]^(e[a]>>31|2147483648);o[a]=a}const n=(1<<Ne)-1;for(let a=0;a<32;a+=Ne){const c=new Uint32Array(n+2);for(let l=0;l<s.length;l++)c[1+(s[l]>>>a&n)]++;for(let l=1;l<=n;l++)c[l]+=c[l-1];for(let l=0;l<s.length;l++)i[c[s[o[l]]>>>a&n]++]=o[l];[o,i]=[i,o]}t.set(o)}var Be=8;var Mt=24;var[P,tt,Fs]=[0,1,2];var Cs=32;var ut=1.15;var M=2048;function Ps(r){const t=Math.log2(2.35/r);return r>0?Math.min(Math.max(Math.floor(2+t*(t<0?3.5:2)),0),30):0}function qt(r,t,e,s){for(const o of r){let i=o[3]+s;for(let n=0;n<3;n++)i+=o[n]*t[6*e+n+(o[n]>0?3:0)];if(i<0)return false}return true}function yt(r,t,e,s){for(let o=0,i=4*e;o<r.length;o++){const n=r[o];if(n[0]*t[i]+n[1]*t[i+1]+n[2]*t[i+2]+n[3]<-s)return false}return true}var Tt=class{indices=new Float32Array(M);count=0;slices=[];#t;#e="";#s={count:0,values:new Int32Array(1024),keys:new Float32Array(1024),sizes:new Uint8Array(1024)};#o=[];#r=[new Map,new Map];constructor(t){this.#t=t}update(t,e){const s=JSON.stringify([t,e,this.#t.version]);if(s===this.#e)return false;this.#e=s;this.#s.count=this.#o.length=0;this.#r=[new Map,this.#r[0]];for(const o of this.#t.layers)this.#i(o,o.boxes.length-1,0,t,e);this.#l();return true}#i(t,e,s,o,i){const n=t.boxes[e];if(6*s>=n.length)return;const a=J(n,s,o.place);const c=o.magnification/a;const l=Math.hypot(n[6*s+3]-n[6*s],n[6*s+4]-n[6*s+1],n[6*s+5]-n[6*s+2]);const f=o.magnification>0?6*(a+l)/o.magnification:0;if(a>o.farLimit||!qt(i.planes,n,s,t.radius+f))return;const m=Ps(t.grain*c);if(e>m){this.#i(t,e-1,2*s,o,i);return this.#i(t,e-1,2*s+1,o,i)}const[p,h]=[Z*2**e,2**m];const[u,d]=[t.first+Math.ceil(s*p/h)*h,t.first+Math.min((s+1)*p,t.count)];const E=c>0&&2*t.radius*c<=Be&&a>t.reach*o.magnification*ut;if(!E)return this.#n(u,d,h,o,i);const v=i.eye.map((x,F)=>x-(n[6*s+F]+n[6*s+3+F])/2);this.#c(-this.#o.push(this.#a(u,d,h,v)),Math.hypot(...v),P)}#n(t,e,s,{place:o,magnification:i,farLimit:n,showsMeshes:a},{planes:c,eye:l}){const{spheres:f,reaches:m,hidden:p}=this.#t;for(let h=t;h<e;h+=s){const[u,d]=[f[4*h+3],k(f,h,o)];if(p[h]||d>n||a&&d<.99*m[h]*i)continue;const E=i>0?2*u*i/d:Infinity;if(yt(c,f,h,u*(1+4/E))){this.#c(h,k(f,h,l),E>Mt?Fs:E>Be?tt:P)}}}#a(t,e,s,o){const{spheres:i,hidden:n,version:a}=this.#t;const c=Math.hypot(...o);const[l,f,m]=o.map(u=>Math.round(3*u/c));const p=`${t} ${e} ${s} ${l} ${f} ${m} ${a}`;let h=this.#r[1].get(p);if(!h){const u=E=>l*i[4*E]+f*i[4*E+1]+m*i[4*E+2];const d=[];for(let E=t;E<e;E+=s)if(!n[E])d.push(E);h=Float32Array.from(d.sort((E,v)=>u(E)-u(v)))}this.#r[0].set(p,h);return h}#c(t,e,s){const o=this.#s;if(o.count===o.keys.length){const[i,n,a]=[new Int32Array(2*o.count),new Float32Array(2*o.count),new Uint8Array(2*o.count)];i.set(o.values);n.set(o.keys);a.set(o.sizes);Object.assign(o,{values:i,keys:n,sizes:a})}o.values[o.count]=t;o.keys[o.count]=-e;o.sizes[o.count++]=s}#l(){const{count:t,values:e,keys:s,sizes:o}=this.#s;const i=new Float32Array(t);Ot(s.subarray(0,t),i);const n=this.#o.reduce((a,c)=>a+c.length-1,t);if(n>this.indices.length)this.indices=new Float32Array(M*Math.ceil(1.25*n/M));this.slices=[];this.count=0;for(let a=0,c=0,l=P;a<t;a++){const f=e[i[a]];if(f>=0)this.indices[this.count++]=f;else this.indices.set(this.#o[-1-f],(this.count+=this.#o[-1-f].length)-this.#o[-1-f].length);l=Math.max(l,o[i[a]]);if(this.count-c<n/Cs&&a+1<t)continue;const m=this.slices.at(-1);if(m?.size===l)m.end=this.count;else if(c<this.count)this.slices.push({first:c,end:this.count,size:l});[c,l]=[this.count,P]}}};import*as ot from"three";import*as At from"three";var ke=["glsl","uniforms","displacement","surface","reach"];var Yt=["impostorDisplacement","impostorSurface"];function y(r,t){if(!r)throw new TypeError(t)}var Qt=({glsl:r=""})=>[...r.replace(/\/\/.*|\/\*[^]*?\*\//g,"").matchAll(/\bvec[34]\s+(\w+)\s*\(/g)].map(([,t])=>t);function Ue(r){y(r instanceof Object&&Object.keys(r).every(s=>ke.includes(s)),`setHooks() takes an object with any of ${ke.join(", ")}`);y(typeof(r.glsl??"")==="string"&&(r.reach??0)>=0,"the hooks' glsl is text, and their reach is a distance");const t=Qt(r);const e=t.find(s=>/^impost[eo]r/i.test(s)&&!Yt.includes(s));y(!r.glsl||!e&&t.some(s=>Yt.includes(s)),`the hooks' GLSL must define ${Yt.join("() or ")}()${e?`, and not ${e}()`:""}`);for(const[s,o]of Object.entries(r.uniforms??{}))y(o instanceof Object&&"value"in o,`give the uniform ${s} as { value: ... }`)}import*as W from"three";var D=(r,t,e)=>Object.assign(new W.DataTexture(r,t,r.length/e/t,e===1?W.RedFormat:W.RGBAFormat,W.FloatType),{needsUpdate:true});var Y=Symbol.for("impostor near mesh");var je=Symbol.for("impostor values");var Ds=3600;var Zt;function Vs(){if(Zt===void 0)queueMicrotask(()=>void(Zt=void 0));return Zt??=performance.now()/1e3%Ds}var It=class{hooks={};isBlown=false;wind=new At.Vector2;seconds;#t=new At.Vector3;get value(){return this.#t.set(this.wind.x,this.wind.y,this.seconds??Vs())}get moves(){return this.isBlown||Boolean(this.hooks.displacement)||this.defines("impostorDisplacement")}get colors(){return Boolean(this.hooks.surface)||this.defines("impostorSurface")}defines(t){return Qt(this.hooks).includes(t)}reachFor(t){return(this.hooks.reach??0)+.2*t*this.wind.length()}};var Jt=D(new Float32Array(1),1,1);var A=r=>Reflect.get(r,je)??Jt;var te=(r,t)=>A(r).image.data[t]??0;function Q(r,t,e,s){if(!(Number.isInteger(t)&&t>=0&&t<s))throw new RangeError(`this mesh has no instance ${t}`);if(!(e>=0&&e<=1))throw new RangeError(`an instance's value is from 0 to 1, and not ${e}`);if(te(r,t)===Math.fround(e))return;const o=A(r);if(o===Jt||o.image.width*o.image.height<s){const n=Math.min(s,M);const a=new Float32Array(n*Math.ceil(s/n));a.set(o.image.data);if(o===Jt)r.addEventListener("dispose",()=>A(r).dispose());else o.dispose();Reflect.set(r,je,D(a,n,1))}const i=A(r);i.image.data[t]=e;i.needsUpdate=true}function et(r,t){const e=A(r).image.data;e.forEach((s,o)=>Q(t,o,s,e.length))}import*as ee from"three";var Ls=["geometry","layers","frustumCulled","isInstancedMesh","instanceMatrix","instanceColor","morphTexture","boundingSphere","boundingBox","getMatrixAt","getColorAt"];var z=class extends ee.Mesh{constructor(t,e){super(t,e);this.name="impostor depth";this.matrixAutoUpdate=false;this.follow("renderOrder",()=>Number.MAX_SAFE_INTEGER);for(const s of Ls)this.follow(s,o=>Reflect.get(o,s));this.drawnCount=void 0;this.follow("count",s=>this.drawnCount??s.count);for(const s of["castShadow","receiveShadow"])this.follow(s,()=>false);this.follow("material",s=>Reflect.get(s.material,"solidMaterial")??e);this.follow("visible",({material:s,material:{visible:o,opacity:i,depthTest:n,colorWrite:a}})=>"solidMaterial"in s&&o&&n&&a&&i>=1)}follow(t,e){const s=Reflect.get(this,t);const o=()=>this.parent instanceof ee.Mesh?e(this.parent):s;Object.defineProperty(this,t,{get:o,set(){},configurable:true})}raycast(){}dispose(){}setMatrixAt(){}setColorAt(){}computeBoundingBox(){}computeBoundingSphere(){}};function We(r,t,e){r.copy(t,false);if(t.geometry.hasAttribute("impostorSlot"))r.geometry=t.geometry.clone();et(t,r);for(const s of e?t.children:[])if(!(s instanceof z))r.add(s.clone());return r}var ze=({geometry:r},t)=>r.getAttribute("impostorSlot")?.getX(t)??0;var st=class r extends ot.Mesh{#t;constructor(t,e,s){super(e,s);(this.#t=t).prepare(this)}clone(t=true){return We(new r(this.#t,this.geometry,this.material),this,t)}raycast(t,e){const s=this.#t.raycasts.hit(t,this.matrixWorld,ze(this,0));if(s)e.push({...s,object:this})}dispose(){this.dispatchEvent({type:"dispose"})}};var _t=class r extends ot.InstancedMesh{#t;constructor(t,e,s,o){super(e,s,o);(this.#t=t).prepare(this)}clone(t=true){return We(new r(this.#t,this.geometry,this.material,this.instanceMatrix.count),this,t)}raycast(t,e){const s=new ot.Matrix4;for(let o=0;o<this.count;o++){s.fromArray(this.instanceMatrix.array,16*o).premultiply(this.matrixWorld);const i=this.#t.raycasts.hit(t,s,ze(this,o));if(i)e.push({...i,object:this,instanceId:o})}}};var se=r=>r.startsWith("data:")?"a file that the bundler has inlined":r;async function oe(r){const t=await fetch(r);const e="see that all of the export's files are there; a bundler carries them along only if you import its own .js file";if(!t.ok)throw new Error(`${r}: ${t.status} ${t.statusText}; ${e}`);if(t.headers.get("content-type")?.startsWith("text/html"))throw new Error(`${r} is missing, and the server sent a page in its place; ${e}`);return t}var bt=class{#t;#e;constructor(t,e){this.#t=t;this.#e=e}urlOf(t){return Object.hasOwn(this.#e,t)?String(this.#e[t]):new URL(encodeURIComponent(t),this.#t).href}async read(t,e,s){const o=await(await oe(this.urlOf(t))).arrayBuffer();try{return await s(o)}catch(i){throw new Error(`${se(this.urlOf(t))} is not a whole ${e}; export it again`,{cause:i})}}readImage(t){return this.read(t,"image",e=>createImageBitmap(new Blob([e]),{premultiplyAlpha:"none",colorSpaceConversion:"none"}))}};var V={core:`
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
vec3 impostorLean(vec3 root,vec4 weather){vec3 wind=vec3(weather.x,0.0,weather.y);
float phase=dot(sin(6.28318531*fract(root*vec3(0.7549,0.5698,0.4301))),vec3(1.3,0.9,1.7));float downwind=dot(root,wind)/max(length(wind),0.000001);vec4 turns=fract(vec4(0.11,0.43,0.71,0.57)*weather.z+vec4(-0.01*downwind,phase,3.0*phase,5.0*phase));vec4 waves=sin(6.28318531*turns);return wind*(0.5+0.2*waves.x+0.2*waves.y+0.1*waves.z)+vec3(wind.z,0.0,-wind.x)*(0.15*waves.w);
}
vec3 impostorFoot(vec4 frame,vec4 sway){return vec3(frame.x,sway.x,frame.z);
}
vec3 impostorBlown(float y,vec3 root,float height,vec4 sway,vec4 weather){float up=clamp((y-sway.x)/sway.y,0.0,1.0);return impostorLean(root,weather)*(sway.z*height*up*(0.5+0.5*up));
}
vec3 impostorOffset(vec3 inModel,mat4 toWorld,vec4 frame,vec4 sway,vec4 weather){vec3 root=(toWorld*vec4(impostorFoot(frame,sway),1.0)).xyz;float height=length(toWorld[1].xyz)*sway.y;vec3 position=(toWorld*vec4(inModel,1.0)).xyz;return impostorBlown(inModel.y,root,height,sway,weather)+impostorDisplacement(position,root,height,weather.w,weather.z);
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
vec4 impostorMeanSurface(vec3 position,vec3 meanNormal,vec3 color,float roughness,float foliage,float value,vec4 sway,out vec3 litNormal){vec4 plain=vec4(color,roughness);vec4 change=vec4(0.0);vec4 normals=vec4(0.0);for(int index=0;index < 6;index++){vec3 normal=impostorSpreadNormal(meanNormal,sway,float(index));vec4 surface=impostorSurface(position,normal,color,roughness,foliage,value);change +=surface-plain;normals +=vec4(normal,1.0)*impostorShareOfLight(surface.rgb);}
litNormal=dot(change,change) > 0.0?normals.xyz/normals.w:meanNormal;return plain+change/6.0;
}
`,hooks:`
vec3 impostorDisplacement(vec3 position,vec3 root,float height,float value,float time){return vec3(0.0);
}
vec4 impostorSurface(vec3 position,vec3 normal,vec3 color,float roughness,float foliage,float value){return vec4(color,roughness);
}
`};import*as U from"three";import*as Ge from"three";var $s=16;var Ns=4e3;var re=({projectionMatrix:{elements:r}})=>r[15]===1?2*Ns/Math.abs(r[5]):0;function dt(r,t,e){const s=r.matrixWorld.clone().invert().multiply(t);const o=({elements:c},l)=>{const f=[0,4,8,12].map(m=>l.reduce((p,h,u)=>p+h*c[m+u],0));return f.map((m,p)=>m/Math.hypot(f[0],f[1],f[2])+(p===3?e:0))};const i=r.projectionMatrix.clone().multiply(s);const n=[[1,0,0,1],[-1,0,0,1],[0,1,0,1],[0,-1,0,1]].map(c=>o(i,c));const a=Reflect.get(r,"far");if(Number.isFinite(a))n.push(o(s,[0,0,1,a]));return{planes:n,eye:new Ge.Vector3(0,0,re(r)).applyMatrix4(s.invert()).toArray()}}var Ht=class{viewer={place:[0,0,0],magnification:0,farLimit:Infinity,showsMeshes:false};margin=0;#t;#e=new Map;constructor(t){this.#t=t;this.instances=D(t.texels,t.width,4)}seenBy(t,e,s=[]){const o=this.#e.get(t)??{list:new Tt(this.#t)};this.#e.delete(t);for(const[c,{order:l}]of[...this.#e].slice(0,-$s)){l?.dispose();this.#e.delete(c)}this.#e.set(t,o);const{list:i}=o;const n=dt(t,e,this.margin);const a=i.update(this.viewer,{...n,planes:[...n.planes,...s]});if(o.order?.image.data!==i.indices){o.order?.dispose();o.order=D(i.indices,M,1)}if(a)o.order.needsUpdate=true;return{list:i,order:o.order}}dispose(){this.instances.dispose();for(const{order:t}of this.#e.values())t?.dispose();this.#e.clear()}};import*as _ from"three";import*as L from"three";function Ke(r){r.updateMatrixWorld();r.traverse(t=>{if(t instanceof L.Mesh&&!t.matrixWorld.equals(r.matrixWorld)){t.geometry=t.geometry.clone().applyMatrix4(t.matrixWorld);if(t.matrixWorld.determinant()<0)t.geometry.index.array.reverse()}r.matrixWorld.decompose(t.position,t.quaternion,t.scale)})}function ie(r){for(const t of r.getObjectsByProperty("isMesh",true)){const e=[t.material].flat();const s=e.flatMap(Object.values).filter(o=>o instanceof L.Texture);for(const o of[t,t.geometry,t.customDepthMaterial,t.customDistanceMaterial,A(t),...e,...s])o?.dispose?.()}}var Ft=class{#t;#e=new Map;#s=[];constructor(t){this.#t=t}async load(t){const{GLTFLoader:e}=await import("three/addons/loaders/GLTFLoader.js");const s=[];const o=new L.LoadingManager;const i=(c,l)=>{const f=this.#o(decodeURIComponent(c),async m=>new L.Texture(await this.#t.readImage(m)));s.push(f);f.then(m=>l(m.clone()),()=>l(new L.Texture))};o.addHandler(/./,Object.assign(new L.Loader,{load:i}));const n=new e(o).register(c=>({name:"IMPOSTOR_shared_buffers",loadBufferView:l=>{const{buffer:f,byteOffset:m=0,byteLength:p}=c.json.bufferViews[l];const{uri:h}=c.json.buffers[f];if(!h)return null;const u=this.#o(decodeURIComponent(h),d=>this.#t.read(d,"file",E=>E));s.push(u);return u.then(d=>d.slice(m,m+p))}}));const{scene:a}=await this.#t.read(t,"GLB file",c=>n.parseAsync(c,"")).finally(()=>Promise.all(s));this.#s.push(a);return a}dispose(){for(const t of this.#s.splice(0))ie(t)}#o(t,e){const s=this.#e.get(t)??e(t);this.#e.set(t,s);return s}};import*as Xe from"three";var ne=new WeakMap;function Ct(r,t,e){if(!ne.has(e)){let s=t;while(s.parent)s=s.parent;const o=s.getObjectsByProperty("isDirectionalLight",true);ne.set(e,o.find(({shadow:i})=>i.camera===e)?.shadow)}if(!ne.get(e)?.autoUpdate||r.shadowMap.autoUpdate===false)return void 0;return e.getWorldDirection(new Xe.Vector3).transformDirection(t.matrixWorld.clone().invert()).toArray()}var Pt=({planes:r},[t,e,s])=>r.filter(o=>o[0]*t+o[1]*e+o[2]*s<=0);var qe=6;var Ye=24;var[ae,Qe,gt]=[0,1,2];var Bs=new _.Matrix4().makeScale(-1,1,1);var Dt=class extends _.Group{shown=[[],[],[]];hasStaleValues=false;#t;#e;#s;#o=new WeakMap;#r={pose:new _.Matrix4,suns:[]};#i=[];#n;#a=new Map;constructor(t,e,s,o){super();this.name="near meshes";this.#t=t;this.#e=s;this.#s=o;this.#n=e.map(i=>i.getObjectsByProperty("isMesh",true));this.hasMeshes=e.length>0;this.#n.forEach((i,n)=>this.#f(2*n,1))}matrixAt(t,e){e.fromArray(this.#t.texels,16*t).elements.fill(0,12).fill(1,15);return e.transpose()}update({place:t,magnification:e,farLimit:s},o,i){const{planes:n}=o;this.#r={camera:i,pose:i.matrixWorld.clone(),suns:this.#i.length>0?this.#i.splice(0):this.#r.suns};const a=this.#r.suns.map(u=>Pt(o,u));const{spheres:c,reaches:l,hidden:f}=this.#t;const m=ut*e;const p=[[],[],[]];this.#t.forEachIn(({reach:u,radius:d},E,v)=>{const x=J(E,v,t);return x<u*m&&(x<Ye*d||qt(n,E,v,qe*d))},u=>{const[d,E]=[k(c,u,t),c[4*u+3]];if(d>=Math.min(l[u]*m,s)||f[u])return;if(d>Ye*E&&!yt(n,c,u,qe*E))return;const v=x=>yt(x,c,u,1.2*E);p[v(n)?ae:a.some(v)?Qe:gt].push(u)});const h=(u,d)=>u.length!==this.shown[d].length||u.some((E,v)=>E!==this.shown[d][v]);if(this.hasStaleValues||p.some(h))this.#c(this.shown=p,t);this.hasStaleValues=false}hitsOf(t){const e=[...this.#a.values()].flat().flatMap(s=>{const o=[];_.InstancedMesh.prototype.raycast.call(s,t,o);return o.map(i=>({...i,instanceId:this.#o.get(s)?.members[i.instanceId??0]})).filter(({instanceId:i=0})=>!this.#t.hidden[i])});return[...new Map(e.sort((s,o)=>o.distance-s.distance).map(s=>[s.instanceId,s])).values()]}dispose(){ie(this)}#c(t,e){const{assetOf:s,texels:o,spheres:i}=this.#t;const[n,a]=[new _.Matrix4,new _.Color];const c=()=>({members:[],counts:[0,0,0]});const l=new Map([...this.#a.keys()].map(f=>[f,c()]));t.forEach((f,m)=>{for(const p of m===ae?f.toSorted((h,u)=>k(i,h,e)-k(i,u,e)):f){const h=2*s[p]+(this.matrixAt(p,n).determinant()<0?1:0);const u=l.get(h)??c();l.set(h,u);u.counts.fill(u.members.push(p),m)}});for(const[f,{members:m,counts:p}]of l){for(const h of this.#f(f,m.length)){m.forEach((u,d)=>{this.matrixAt(u,n);h.setMatrixAt(d,f%2?n.premultiply(Bs):n);h.setColorAt(d,a.setHex(o[16*u+12]));Q(h,d,this.#s(u),h.instanceMatrix.count)});Object.assign(h,{count:m.length,visible:m.length>0,boundingSphere:null,boundingBox:null});this.#o.set(h,{members:m,counts:p});for(const u of[h.instanceMatrix,h.instanceColor])if(u)u.needsUpdate=true}}}#l(t){const e=o=>o===this.#r.camera&&o.matrixWorld.equals(this.#r.pose);const s=o=>void(t.count=this.#o.get(t)?.counts[o]??0);return{onBeforeRender:(o,i,n)=>s(e(n)?ae:gt),onBeforeShadow:(o,i,n,a)=>{const c=Ct(o,this,a);const l=f=>f.every((m,p)=>Math.abs(m-(c?.[p]??2))<.005);if(c&&!this.#i.some(l))this.#i=[...this.#i.slice(-3),c];s(e(n)&&this.#r.suns.some(l)?Qe:gt)},onAfterRender:()=>s(gt),onAfterShadow:()=>s(gt)}}#f(t,e){const s=this.#a.get(t);if(s&&s[0].instanceMatrix.count>=e)return s;const o=this.#e.manifest.assets?.[t>>1].name;const i=this.#n[t>>1].map(({geometry:n},a)=>{const c=(s??this.#a.get(t&~1))?.[a]??Object.assign(this.#n[t>>1][a],{castShadow:true,receiveShadow:true});const{material:l,castShadow:f,receiveShadow:m,layers:p,renderOrder:h}=c;const u=new _.InstancedMesh(n,l,2*e+30);u.setColorAt(0,new _.Color);u.scale.x=t%2?-1:1;Object.assign(u,{name:o,castShadow:f,receiveShadow:m,layers:p,renderOrder:h,count:0,visible:false,frustumCulled:false,raycast(){}},this.#l(u));for(const d of["customDepthMaterial","customDistanceMaterial"])u[d]=c[d];this.#e.fadeMesh(u,o);return u});for(const n of s??[])n.removeFromParent().dispose();this.#a.set(t,i);this.add(...i);return i}};var ks=.1;var Us=1e30;var Vt=class r extends U.Group{farLimit=Infinity;#t;#e;#s;#o;#r;constructor(t,e,s){super();this.#t=e;this.#e=new Ht(e);this.impostor=t(this.#e);this.#o=this.impostor.createMesh();this.#s=new Dt(e,s,this.impostor,o=>this.getValueAt(o));this.#r=()=>new r(t,e.copy(),s);this.add(this.#o,this.#s)}get instanceCount(){return this.#t.count}get meshCount(){return this.#s.shown.flat().length}update(t,e){const{impostorViewer:s,impostorMagnification:o,impostorFarRange:i,impostorFadeRange:n}=this.impostor.uniforms;this.updateWorldMatrix(true,false);this.impostor.updateSwitch(t,e);const a=this.#s.hasMeshes;if(!a)n.value.set(-2,-1);const c=this.matrixWorld.getMaxScaleOnAxis();const l=t.getWorldPosition(new U.Vector3).distanceTo(s.value);const f=e*t.projectionMatrix.elements[5]*(l||1)/2;const m=Math.min(this.farLimit,Us);o.value=f*c;i.value.set(l+(1-ks)*m,l+m);const p=this.worldToLocal(s.value.clone()).toArray();this.#e.viewer={place:p,magnification:f,farLimit:(l+m)/c,showsMeshes:a};this.#e.margin=this.impostor.effects.reachFor(Math.max(...this.#t.layers.map(({radius:h})=>h),0)*c)/c;if(a)this.#s.update(this.#e.viewer,dt(t,this.matrixWorld,this.#e.margin),t)}setWind(t,e){this.impostor.setWind(t,e)}setHooks(t){this.impostor.setHooks(t)}find(t,e=0){y(t?.isVector3,"find() takes a Vector3");const[{spheres:s},o]=[this.#t,t.toArray()];const i=[];this.#t.forEachIn((n,a,c)=>J(a,c,o)<=e+n.radius,n=>{const a=k(s,n,o);if(a<=e+s[4*n+3])i.push([a,n])});return i.sort(([n],[a])=>n-a).map(([,n])=>n)}getMatrixAt(t,e=new U.Matrix4){return this.#s.matrixAt(this.#i(t),e)}getAssetAt(t){return this.impostor.manifest.assets?.[this.#t.assetOf[this.#i(t)]].name}getVisibleAt(t){return!this.#t.hidden[this.#i(t)]}setVisibleAt(t,e){this.#t.hidden[this.#i(t)]=e?0:1;this.#t.version++}getValueAt(t){return te(this.#o,this.#i(t))}setValueAt(t,e){Q(this.#o,this.#i(t),e,this.instanceCount);this.#s.hasStaleValues=true}raycast(t,e){const s=t.ray.clone().applyMatrix4(this.matrixWorld.clone().invert());const{assets:o,assetOf:i,hidden:n}=this.#t;const[a,c,l]=[new Set(this.#s.shown.flat()),new U.Box3,new U.Matrix4];for(const f of this.#s.hitsOf(t))e.push({...f,object:this});this.#t.forEachIn(({radius:f},m,p)=>s.intersectsBox(c.setFromArray(m.subarray(6*p,6*p+6)).expandByScalar(f)),f=>{if(n[f]||a.has(f))return;const m=this.impostor.raycasts.hit(t,this.#s.matrixAt(f,l).premultiply(this.matrixWorld),o[i[f]].slot);if(m)e.push({...m,object:this,instanceId:f})})}clone(t=true){const e=this.#r().copy(this,false);const{hooks:s,isBlown:o,wind:i,seconds:n}=this.impostor.effects;e.farLimit=this.farLimit;e.setHooks(s);if(o)e.setWind({x:i.x,z:i.y},n);et(this.#o,e.#o);for(const a of t?this.children:[])if(a!==this.#o&&a!==this.#s)e.add(a.clone());return e}dispose(){for(const t of[this.#e,this.#s,this.#o,this.impostor])t.dispose()}#i(t){if(!(Number.isInteger(t)&&t>=0&&t<this.instanceCount))throw new RangeError(`the level has no instance ${t}`);return t}};import*as w from"three";import{read as Ks}from"three/addons/libs/ktx-parse.module.js";import{ZSTDDecoder as Xs}from"three/addons/libs/zstddec.module.js";function js(r,t){const[e,s]=r;const o=e>s?7:5;for(let i=0;i<16;++i){const n=16+3*i;const a=(r[n>>3]|r[(n>>3)+1]<<8)>>(n&7)&7;const c=a<2?a:(a-1)/o;t(i,a>o?255*(a-6):Math.round(e+(s-e)*c))}}var Ws=[0,1,1/3,2/3];var zs=[{shift:11,most:31},{shift:5,most:63},{shift:0,most:31}];function Gs(r,t){zs.forEach(({shift:e,most:s},o)=>{const i=(r[0]|r[1]<<8)>>e&s;const n=(r[2]|r[3]<<8)>>e&s;for(let a=0;a<16;++a){const c=Ws[r[4+(a>>2)]>>2*(a&3)&3];t(a,Math.round((i+(n-i)*c)*255/s),o)}})}function Lt(r,{data:t,width:e,height:s}){const[o,i]=[r==="bc4"?1:4,r==="bc3"?16:8];const n=new Uint8Array(e*s*o).fill(255);let[a,c]=[0,0];const l=(f,m,p=o-1)=>{const h=a+(f&3);if(h<e)n[((c+(f>>2))*e+h)*o+p]=m};for(let f=0;c<s;c+=4){for(a=0;a<e;a+=4,f+=i){if(r!=="bc1")js(t.subarray(f,f+8),l);if(r!=="bc4")Gs(t.subarray(f+i-8,f+i),l)}}return{data:n,width:e,height:s}}var Ze=["WEBGL_compressed_texture_s3tc","WEBGL_compressed_texture_s3tc_srgb"];var $t={bc1:{format:w.RGBA_S3TC_DXT1_Format,extensions:Ze,feature:"texture-compression-bc"},bc3:{format:w.RGBA_S3TC_DXT5_Format,extensions:Ze,feature:"texture-compression-bc"},bc4:{format:w.RED_RGTC1_Format,extensions:["EXT_texture_compression_rgtc"],feature:"texture-compression-bc"},astc4x4:{format:w.RGBA_ASTC_4x4_Format,extensions:["WEBGL_compressed_texture_astc"],feature:"texture-compression-astc"}};function qs(r,t){if(t==="bc4"&&parseInt(w.REVISION)<180)return false;const{extensions:e,feature:s}=$t[t];if("backend"in r&&"isWebGPUBackend"in r.backend)return r.hasFeature(s);const o=r.getContext();return e.every(i=>o.getExtension(i))}var Ys=2;async function Qs(r){const{levels:t,pixelWidth:e,pixelHeight:s,supercompressionScheme:o}=Ks(new Uint8Array(r));const i=o===Ys?new Xs:void 0;await i?.init();return t.map(({levelData:n,uncompressedByteLength:a},c)=>{const l=i?.decode(n,a)??n.slice();if(l.length!==a)throw new RangeError(`level ${c} is damaged`);return{data:l,width:e>>c,height:s>>c}})}async function Zs(r,{file:t,format:e},s){const o=await r.read(t,"KTX2 file",Qs);const{width:i,height:n}=o[0];if(e in $t&&qs(s,e))return new w.CompressedTexture(o,i,n,$t[e].format);if(e==="astc4x4")throw new Error(`${t} is ASTC, which this GPU cannot sample; export it with --codec bc, which works on any`);const a=o.map(f=>e in $t?Lt(e,f):e==="r16f"?{...f,data:new Uint16Array(f.data.buffer)}:f);const c=["bc4","r8","r16f"].includes(e)?w.RedFormat:w.RGBAFormat;const l=new w.DataTexture(a[0].data,i,n,c,e==="r16f"?w.HalfFloatType:w.UnsignedByteType);return Object.assign(l,{mipmaps:a})}async function Js(r,{file:t,mips:e=[]}){const s=await Promise.all([t,...e].map(o=>r.readImage(o)));return Object.assign(new w.Texture(s[0]),{mipmaps:s,flipY:false})}async function ce(r,t,e){const s=async i=>{const{file:n,colorSpace:a}=i;if(!/\.(ktx2|png)$/.test(n))throw new Error(`${n} cannot be loaded here; export it with --for threejs`);const c=await(n.endsWith(".ktx2")?Zs(t,i,e):Js(t,i));c.colorSpace=a==="srgb"?w.SRGBColorSpace:w.NoColorSpace;return Object.assign(c,{generateMipmaps:false,magFilter:w.LinearFilter,minFilter:w.LinearMipmapLinearFilter,needsUpdate:true})};const o={};return Object.fromEntries(await Promise.all(Object.entries(r).map(async([i,n])=>[i,await(o[n.file]??=s(n))])))}var le="impostorFrame impostorPivot impostorExtent impostorGrid impostorRing impostorTile impostorDepthChannel impostorMaps impostorFinish impostorEmission impostorCutoffs impostorLighting impostorUnderside impostorSway impostorFoliage impostorStyle".split(" ");var fe=["Diffuse","Normal","Depth","Frames","Orm","Emissive","Translucency"].map(r=>`impostor${r}`);var b=[...le,...[...fe.filter(r=>r!=="impostorFrames"),"impostorFrames"].map(r=>`${r}Place`),"impostorSwitch"];var Je=({size:r,values:t})=>D(new Float32Array(t),r[0],4);function me({columns:r,size:t,values:e},s,o){const i=4*(s*t[0]+r.indexOf(o));return e.slice(i,i+4)}function ts(r){const{columns:t,size:[e,s],values:o}=r;return Array.from({length:s},(i,n)=>({vectors:Object.fromEntries(t.map(a=>[a,me(r,n,a)])),corners:o.slice(4*(n*e+t.length),4*(n+1)*e)}))}function es(r){const t=r.flatMap(({vectors:e,corners:s})=>[...b.flatMap(o=>e[o]),...s]);return{columns:b,size:[t.length/4/r.length,r.length],values:t}}function ss({columns:r,size:[t,e],values:s}){const o=(i,n)=>{for(let a=0;a<4*e;a++){if(s[4*((a>>2)*t+i)+(a&3)]!==s[4*n(a>>2)+(a&3)])return false}return true};return r.map((i,n)=>o(n,()=>n)?s.slice(4*n,4*n+4):r.findIndex((a,c)=>o(n,l=>l*t+c)))}function os(r,{maps:t,bounds:{min:e,max:s}}){if("impostorSway"in r)return r;const{impostorPivot:o,impostorGrid:i,impostorRing:n,impostorMaps:a,impostorStyle:c}=r;return{...r,impostorExtent:[1,1,1,0],impostorDepthChannel:"depth"in t?r.impostorDepthChannel:[0,0,0,0],impostorMaps:[...a.slice(0,3),i[3]],impostorFinish:[1,1,0,0],impostorEmission:[0,0,0,0],impostorCutoffs:[0,1,2,3].map(l=>a[3]+o[3]*r.impostorTile[2]*l/3),impostorLighting:[0,0,0,0],impostorUnderside:[0,0,0,0],impostorSway:[e[1],Math.max(s[1]-e[1],.01*r.impostorFrame[3]),0,0],impostorFoliage:[0,0,0,0],impostorStyle:[c[0],c[1],n[3],c[3]]}}function rs(r){const{runtime:t,assets:e=[]}=r;const s=e.flatMap(i=>i.frames);const o=t.table&&String(t.table.columns)!==String(b)?es(ts(t.table).map(({vectors:i,corners:n},a)=>({vectors:os(i,s[a]),corners:n}))):t.table;return{...r,runtime:{...t,uniforms:os(t.uniforms,{...s[0],...r}),table:o}}}import*as S from"three";var he=48;var to=.2;var eo=.4;var is=new Map([[S.RGBA_S3TC_DXT1_Format,["bc1",8]],[S.RGBA_S3TC_DXT5_Format,["bc3",16]],[S.RED_RGTC1_Format,["bc4",8]]]);var so=r=>r instanceof S.DataTexture||is.has(r.format);function oo(r,t,e,s){const{data:o,width:i,height:n}=r.mipmaps[0];const[a,c]=[Math.floor((t[0]+e*t[2])*i),Math.floor((t[1]+s*t[3])*n)];const[l,f=0]=is.get(r.format)??[];const m=f*((c>>2)*Math.ceil(i/4)+(a>>2));const p=l?Lt(l,{data:o.subarray(m,m+f),width:4,height:4}).data:o;const h=p.length/(l?16:i*n);const u=h*(l?4*(c&3)+(a&3):c*i+a);return[...p.subarray(u,u+h)].map(d=>r.type===S.HalfFloatType?S.DataUtils.fromHalfFloat(d):d/255)}function ro([r,t,e],[s,o,i]){const n=t-1;const a=(c,l)=>new S.Vector3().setFromSphericalCoords(1,l,2*Math.PI*c);return Array.from({length:r===3?s+i:t*e},(c,l)=>{const[f,m]=[l%t,Math.floor(l/t)];if(r===3)return a(l/s,l<s?Math.PI/2-o:0);if(r===2)return a(f/t,Math.PI*(m+.5)/t);const[p,h]=r===0?[f-m,f+m-n]:[2*f-n,2*m-n];const u=n-Math.abs(p)-Math.abs(h);const d=(E,v)=>u<0?(E<0?-1:1)*(n-Math.abs(v)):E;return new S.Vector3(d(p,h),u,d(h,p)).normalize()})}var Nt=class{#t;#e;#s;#o=[];#r=new S.Sphere;constructor(t,e,s){this.#t=t;this.#e=e;this.#s=s}hit({ray:t,near:e,far:s},o,i){const{frame:n,bounds:a}=this.#e[i];this.#r.center.fromArray(n.center);this.#r.radius=n.radius;if(!t.intersectsSphere(this.#r.applyMatrix4(o)))return void 0;const c=t.clone().recast(e).applyMatrix4(o.clone().invert());const l=new S.Box3().setFromArray([...a.min,...a.max]).expandByScalar(n.radius/he);const f=l.containsPoint(c.origin)?c.origin:c.intersectBox(l,new S.Vector3);const m=["impostorDiffuse","impostorDepth","impostorFrames"].every(u=>so(this.#t[u]));const p=(f&&m?this.#i(f,c.direction,l,i):f)?.applyMatrix4(o);const h=p?.distanceTo(t.origin)??Infinity;return p&&h<=s?{distance:h,point:p}:void 0}#i(t,e,s,o){const i=R=>this.#s(o,`impostor${R}`);const n=(R,I,B)=>oo(this.#t[`impostor${R}`],i(`${R}Place`),I,B);const[[,a,c],[l,,,f],{center:m,radius:p}]=[i("Grid"),i("DepthChannel"),this.#e[o].frame];const h=this.#o[o]??=ro(i("Grid"),i("Ring"));const u=h.reduce((R,I,B)=>I.dot(e)<h[R].dot(e)?B:R,0);const[d,E,v]=[u%a,Math.floor(u/a),h[u]];const x=Math.hypot(v.x,v.z)<1e-6?new S.Vector3(1,0,0):new S.Vector3(v.z,0,-v.x).normalize();const F=v.clone().cross(x);const[X,C,xt,T]=[.5,1.5].flatMap(R=>{const[I,B,vt,St]=n("Frames",(2*d+R)/(2*a),(E+.5)/Math.max(c,2));return[256*I+B,256*vt+St].map(pt=>(R<1?2*pt/257-1:pt/257)*i("Tile")[3])});const[Xt,q]=[new S.Vector3(...m),new S.Vector3];const ht=R=>s.distanceToPoint(R)<1e-4*p;for(const R=t.clone();ht(R);R.addScaledVector(e,p/he)){q.subVectors(R,Xt).divideScalar(p);const[I,B]=[.5+(q.dot(x)-X)/xt,.5-(q.dot(F)-C)/T];if(!(I>=0&&I<1&&B>=0&&B<1))continue;const[vt,St]=[(d+I)/a,(E+B)/c];if(n("Diffuse",vt,St)[3]<eo)continue;const pt=(l+f>0?2*n("Depth",vt,St)[l?0:3]-1:0)-q.dot(v);if(pt>=-.5/he&&pt<to)return R}return void 0}};import*as Ce from"three";import*as as from"three";var it=r=>Reflect.apply(r.state.useProgram,r.state,[null]);function nt(r){const{onAfterRender:t,geometry:{drawRange:e}}=r;const{count:s}=e;e.count=-1;r.onAfterRender=(...o)=>{e.count=s;Object.assign(r,{onAfterRender:t}).onAfterRender(...o)}}function G(r,t,e,s,o,i=null){s.normalMatrix.getNormalMatrix(s.modelViewMatrix.multiplyMatrices(e.matrixWorldInverse,s.matrixWorld));r.renderBufferDirect(e,t,s.geometry,o,s,i)}var ns=new WeakMap;function at(r,...t){const e=ns.get(r);if(!e||t.some((s,o)=>s!==e[o]))r.needsUpdate=true;ns.set(r,t);return r}var rt=class{#t=new WeakMap;#e;#s;constructor(t,e){this.#e=t;this.#s=e}of(t,e){const s=this.#t.get(t)??this.#o(t);s.customProgramCacheKey=()=>`${e} ${t.customProgramCacheKey()}`;s.side=this.#e.side;return at(s,t.version,s.side,e)}#o(t){const e=(i,n)=>{t.onBeforeCompile(i,n);i.uniforms={...i.uniforms};this.#s(i,n)};const s={id:Reflect.get(new as.Material,"id"),version:0,_listeners:void 0,onBeforeCompile:e,customProgramCacheKey:void 0};const o=Object.create(t,Object.getOwnPropertyDescriptors(s));for(const i of[t,this.#e])i.addEventListener("dispose",()=>o.dispose());this.#t.set(t,o);return o}};import*as j from"three";import*as H from"three";import*as xe from"three";import*as pe from"three";var kt=4;var io=8;function cs(r,t,e){const s=Math.max(Math.ceil(r/M),1);if(e&&e.image.height<s)e.dispose();const o=e&&e.image.height>=s?e:D(new Float32Array(t*M*s),M,t);o.needsUpdate=true;return{texture:o,values:o.image.data}}var ue=class{#t=new Map;#e=[];#s=new Float32Array(0);#o;#r;#i;largestRadius=0;largestReach=0;constructor(t,e){this.#r=t;this.#i=e;t.addEventListener("dispose",()=>{this.#c();this.#o?.dispose()})}instances(){this.#l();return this.#o}seenBy({elements:t}){this.#l();const e=this.#r.count>16384?3:16;const s=new pe.Vector3(t[2],t[6],t[10]).setLength(e).round();const o=s.toArray().join();const i=this.#t.get(o)??this.#a(s.normalize());this.#t.delete(o);this.#t.set(o,i);return i}countBefore({indices:t,direction:e},s){let[o,i]=[0,this.#s.length/3];while(o<i){const n=o+i>>1;if(this.#n(t[n],e)>=s)i=n;else o=n+1}return o}footAt({indices:t},e){return new pe.Vector3().fromArray(this.#s,3*t[e])}#n(t,{x:e,y:s,z:o}){return this.#s[3*t]*e+this.#s[3*t+1]*s+this.#s[3*t+2]*o}#a(t){const[e,s]=this.#t.size>=io?[...this.#t][0]:[];this.#t.delete(e??"");const o=new Float32Array(this.#s.length/3);for(let a=0;a<o.length;a++)o[a]=this.#n(a,t);const{texture:i,values:n}=cs(o.length,1,s?.texture);Ot(o,n);return{texture:i,indices:n,direction:t}}#c(){for(const{texture:t}of this.#t.values())t.dispose();this.#t.clear()}#l(){const{instanceMatrix:t,instanceColor:e,geometry:s}=this.#r;const o=Math.min(this.#r.count,t.count);const i=s.getAttribute("impostorSlot");const n=[o,...[t,e,i].flatMap(h=>[h,h?.version])];if(n.every((h,u)=>h===this.#e[u]))return;this.#e=n;const{texture:a,values:c}=cs(kt*o,4,this.#o);const[l,f]=[t.array,e?.array];let m=this.#s.length!==3*o;if(m)this.#s=new Float32Array(3*o);let p=0;for(let h=0,u=0;h<o;h++,u+=16){const d=i?.array[h]??0;const{pivot:E,radius:v}=this.#i[d];for(let x=0;x<3;x++){for(let C=0;C<4;C++)c[u+4*x+C]=l[u+4*C+x];c[u+12+x]=f?f[3*h+x]:1;const F=Math.fround(l[u+x]*E[0]+l[u+4+x]*E[1]+l[u+8+x]*E[2]+l[u+12+x]);m||=F!==this.#s[3*h+x];this.#s[3*h+x]=F;const X=v*v*(l[u+4*x]**2+l[u+4*x+1]**2+l[u+4*x+2]**2);if(X>p)p=X}c[u+15]=d}if(m)this.#c();this.#o=a;this.largestRadius=Math.sqrt(p);this.largestReach=this.largestRadius*this.#i.reduce((h,{radius:u,reach:d})=>Math.max(h,d/u),0)}};var Bt=class{#t=new WeakMap;#e;constructor(t){this.#e=t}of(t){const e=this.#t.get(t)??new ue(t,this.#e);this.#t.set(t,e);return e}};import*as ms from"three";var de=ms.ShaderChunk??{};var no=/^[ \t]*#include +<([\w./]+)>/gm;var ao=/\/\/.*|\/\*[^]*?\*\//g;var ge=/\b(?:(?:flat|smooth|centroid)\s+)?(uniform|varying|attribute|in|out)\s+((?:\w+p\s+)?\w+)\s+([^;(){}#]+);/g;var co=/^(common|normal_pars_vertex|(batching|uv|displacementmap|color|fog|morph\w+?|skin\w+?|shadowmap|logdepthbuf|clipping_planes|envmap)(_pars)?_vertex)$/;var ls={position:"vec3 impostorOwnPosition",normal:"vec3 impostorOwnNormal = vec3(0.0, 1.0, 0.0)",instanceMatrix:"mat4 impostorOwnMatrix",uv:"vec2 impostorOwnUv = vec2(0.0)",color:"vec3 impostorOwnColor = vec3(1.0)",instanceColor:"vec3 impostorOwnTint = vec3(1.0)",gl_InstanceID:"int impostorOwnIndex = 0",gl_Position:"vec4 impostorOwnClip"};var wt=(r,t={})=>r.replace(ao,"").replace(no,(e,s)=>{if(s in t)return t[s];return s in de?wt(de[s],t):e});var Ee=r=>r.split(",").map(t=>({text:t,name:t.match(/\w+/)?.[0]??""}));var Et=class{#t=new Map([["vViewPosition","vec3"],["vNormal","vec3"],["vClipPosition","vec3"],["vFogDepth","float"]]);take(t,e){return t.replace(ge,(s,o,i,n)=>{if(!e.includes(o))return s;if(n.includes("["))return`${i} ${n};`;for(const{name:a}of Ee(n))this.#t.set(a,i);return""})}toString(){return[...this.#t].map(([t,e])=>`${e} ${t} = ${e.split(/\s+/).at(-1)}(0);
`).join("")}};var fs=r=>new Set([...r.matchAll(ge)].flatMap(([,t,,e])=>t==="uniform"?Ee(e).map(({name:s})=>s):[]));function lo(r){let t=r;for(let e="";t!==e;)[e,t]=[t,t.replace(/{[^{}]*}/g,"@")];return[...t.matchAll(/(\w+)\s*\([^()]*\)\s*@|\bconst\s+(?:\w+\s+)+(\w+)\s*=/g)].map(([,e,s])=>e??s)}function we(r,t,e,s){const o=Object.fromEntries(Object.keys(de).filter(f=>co.test(f)).map(f=>[f,""]));if(s)o.project_vertex=`vec4 mvPosition = vec4(${s}, 1.0);
gl_Position = projectionMatrix * mvPosition;`;const[i,n]=[fs(t),fs(r)];const a=e.take(wt(r,o),["varying","attribute","in","out"]).replace(ge,(f,m,p,h)=>Ee(h).map(({text:u,name:d})=>i.has(d)?"":`uniform ${p} ${u};`).join(""));const c=new Map([...Object.entries(ls).filter(([f])=>!n.has(f)).map(([f,m])=>[f,m.split(" ")[1]]),...lo(a).map(f=>[f,`stock_${f}`]),["USE_INSTANCING","IMPOSTOR_STOCK"]]);const l=/\binstanceMatrix\b|project_vertex/.test(r);return`
#define IMPOSTOR_STOCK
${Object.values(ls).join(";\n")};
${a.replace(/(?<![\w.])\w+/g,f=>c.get(f)??f)}
void impostorRunStock(vec3 point, vec3 facing, mat4 instance) {
impostorOwnPosition = ${l?"point":"(instance * vec4(point, 1.0)).xyz"};
impostorOwnNormal = ${l?"facing":"normalize(mat3(instance) * facing)"};
impostorOwnMatrix = instance;
stock_main();
}
`}var ps=V.core.match(/^float impostorDither[^}]*}/m)?.[0];var us=()=>xe.ShaderChunk.common.replace("varying ","");var ve=`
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
}`;var ds=`
uniform sampler2D ${fe};
#ifdef IMPOSTOR_PACK
uniform highp sampler2D impostorTable;
vec4 ${b.map((r,t)=>`impostorColumn${t}`)};
void impostorLoad(int slot) {
${b.map((r,t)=>`  impostorColumn${t} = texelFetch(impostorTable, ivec2(${t}, slot), 0);`).join("\n")}
}
#else
${le.map(r=>`#ifndef ${r}
uniform vec4 ${r};
#endif`).join("\n")}
const vec4 ${b.filter(r=>r.endsWith("Place")).map(r=>`${r} = vec4(0.0, 0.0, 1.0, 1.0)`)}, impostorSwitch = vec4(1.0);
void impostorLoad(int slot) {}
#endif
${V.core}
#if defined(USE_LOGARITHMIC_DEPTH_BUFFER) || defined(USE_LOGDEPTHBUF)
#define IMPOSTOR_LOGARITHMIC
#undef IMPOSTOR_FLAT
#endif`;var gs=`
varying mat3x4 vImpostorStarts, vImpostorRates;
flat varying vec4 vImpostorWeightsAndLevel, vImpostorWindow;
varying vec4 vImpostorOriginAndSlot, vImpostorRayAndSeed;
flat varying uvec4 vImpostorHalvesA, vImpostorHalvesB;
#ifdef IMPOSTOR_HAS_STOCK
flat varying mat3x4 vImpostorInstanceRows;
#endif`;var ct=64;var fo=`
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
if (uv.y > 0.5) place = ${ct} * place + int(uv.y) - 1;
#endif
int first = ${kt} * int(impostorTexel(impostorOrder, int(impostorFirst) + place).r);
instance = transpose(mat4(impostorTexel(impostorInstances, first), impostorTexel(impostorInstances, first + 1),
impostorTexel(impostorInstances, first + 2), vec4(0.0, 0.0, 0.0, 1.0)));
tintAndSlot = impostorTexel(impostorInstances, first + 3);
return first / ${kt};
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
#endif`;var mo=`
#define IMPOSTOR_PATCHED
vec3 impostorPatchedOffset(float probe, mat4 instance) {
vec3 point = impostorProbe(probe, impostorFrame, impostorSway);
impostorRunStock(point, vec3(0.0, 1.0, 0.0), instance);
return inverse(mat3(modelViewMatrix)) * (-vViewPosition - (modelViewMatrix * (instance * vec4(point, 1.0))).xyz);
}`;var hs=`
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
vec2 corner = texelFetch(impostorTable, ivec2(${b.length} + int(uv.x), tintAndSlot.w), 0).xy;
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
}`;function Es(r,t,e){const s=`${r}${us()}
${ds}${ve}${gs}${fo}
${t||(e?V.hooks+V.effects:"")}`;if(!e)return s+hs;const o=new Et;const i=we(e,s,o);return`${s}${o}${i}${mo}${hs}`}var Se=`${ds}${gs}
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
}`;var Re=`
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
bool isFaded = impostorDither(gl_FragCoord.xy) >= tintAndFade.w;`;var Oe=r=>`{ bool leaves = ${r}; if (leaves) discard; if (leaves) return; }`;var Te=`
vec4 surfaceColor;
float surfaceHeight;
vec3 viewWeights;
mat4 taps = impostorTrace(starts, rates, impostorModelRay(cardAxes, cardRay), surfaceColor, surfaceHeight, viewWeights);
#ifdef IMPOSTOR_LEVEL
surfaceColor.a = impostorLayered(surfaceColor.a, starts[3].xyz);
#endif
vec3 surfacePosition = cardOrigin + cardRay * surfaceHeight;`;var Me=r=>`${r}
${wt("#include <logdepthbuf_pars_fragment>\n#include <clipping_planes_pars_fragment>").replaceAll("varying ","")}
uniform mat4 projectionMatrix;
${Se}
void main() {${Re}
${Oe("isFaded || !impostorMayBeSolid(starts, rates)")}${Te}
if (surfaceColor.a < IMPOSTOR_SOLID) discard;
vec3 vClipPosition = -surfacePosition;
#include <clipping_planes_fragment>
gl_FragDepth = impostorDepthOf(surfacePosition - cardRay * IMPOSTOR_SOLID_SETBACK);
gl_FragColor = vec4(0.0);
}`;var ws=r=>`${r}uniform mat4 projectionMatrix;
${Se}
#include <packing>
void main() {${Re}${Te}
${Oe("isFaded || impostorAlpha(surfaceColor.a, taps, 0.0, 0.0) <= 0.0")}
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
}`;var ho=`
#if NUM_SPOT_LIGHT_COORDS > 0
uniform mat4 spotLightMatrix[NUM_SPOT_LIGHT_COORDS];
#endif
#if NUM_DIR_LIGHT_SHADOWS > 0
uniform mat4 directionalShadowMatrix[NUM_DIR_LIGHT_SHADOWS];
#endif
#if NUM_POINT_LIGHT_SHADOWS > 0
uniform mat4 pointShadowMatrix[NUM_POINT_LIGHT_SHADOWS];
#endif`;var po=`
float surfaceNoise = impostorNoise(gl_FragCoord.xy, projectionMatrix[2].xy + projectionMatrix[3].xy, vImpostorRayAndSeed.w);
float surfaceAlpha = impostorAlpha(surfaceColor.a, taps, max(impostorSamples, 1.0), surfaceNoise);
${Oe("isFaded || surfaceAlpha < 0.002")}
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
#endif`;var uo=`
{
vec4 mvPosition = vec4(surfacePosition, 1.0), worldPosition = vec4(surfaceInWorld, 1.0);
vec3 transformedNormal = vNormal;
#define HAS_NORMAL
#include <shadowmap_vertex>
}`;var go=`
uniform mat4 projectionMatrix, modelMatrix, modelViewMatrix;
uniform mat3 normalMatrix;
vec3 impostorSettled;
`;function xs(r,t,{replacements:e,head:s="",start:o="",vertexShader:i}){const n=new Et;const a=t.includes("<shadowmap_pars_fragment>");const c=n.take(wt(t,{common:"",logdepthbuf_fragment:"",color_pars_fragment:"",color_fragment:"",normal_fragment_begin:"vec3 normal = vNormal, nonPerturbedNormal = vec3(0.0, 0.0, 1.0);",...e}),["varying","in"]);const[,l,f]=c.match(/^([^]*)void main\s*\(\s*(?:void)?\s*\)\s*{([^]*)$/)??[];const m=l.replace(/uniform\s+(\w+p\s+)?mat\d\s+(projection|model|modelView|normal)Matrix\s*;/g,"");const p=`${go}${m}${a?ho:""}
${Se}
${s}`;const h=i?we(i,p,n,"impostorSettled"):"";return`${r}#undef FLAT_SHADED
${us()}
${n}${p}${h}
void main() {${Re}${Te}${po}${a?uo:""}${o}
{${f}}`}var vs=(r,t,e)=>xs(r,t,{vertexShader:e});var Eo=`
vec3 impostorOrmHere = impostorFinish.xyz, impostorGlowHere = impostorEmission.rgb;
#ifdef IMPOSTOR_ORM
impostorOrmHere = mix(impostorOrmHere, impostorSample(impostorOrm, impostorPlacedTaps(taps, impostorOrmPlace)), impostorMaps.y);
#endif
#ifdef IMPOSTOR_EMISSIVE
impostorGlowHere += impostorSample(impostorEmissive, impostorPlacedTaps(taps, impostorEmissivePlace)) * impostorMaps.z;
#endif
#ifdef IMPOSTOR_TRANSLUCENCY
float impostorPassing = impostorSample(impostorTranslucency, impostorPlacedTaps(taps, impostorTranslucencyPlace)).g * impostorMaps.w * impostorBacklight;
#endif`;var wo=`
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
#endif`;var xo=`
#ifdef IMPOSTOR_TRANSLUCENCY
reflectedLight.directDiffuse += directLight.color * BRDF_Lambert(diffuseColor.rgb) * (impostorPassing * impostorFacing(-meanNormal, directLight.direction));
#endif
`;function Ss(r,t,e,s){const o={map_fragment:"",roughnessmap_fragment:"float roughnessFactor = roughness * impostorOrmHere.g;",metalnessmap_fragment:"float metalnessFactor = metalness * impostorOrmHere.b;",emissivemap_fragment:`totalEmissiveRadiance += impostorGlowHere * impostorGlow;${wo}`,aomap_fragment:"reflectedLight.indirectDiffuse *= impostorOrmHere.r;",opaque_fragment:`if (impostorFinish.w > 0.0) outgoingLight = diffuseColor.rgb;
${xe.ShaderChunk.opaque_fragment}`};return xs(r,e,{replacements:o,head:t,start:Eo,vertexShader:s}).replace(/vec4 diffuseColor = [^;]*;/,"$&\ndiffuseColor *= vec4(surfaceColor.rgb * tintAndFade.rgb, surfaceAlpha);").replace(/(RE_Direct\( directLight, \w+, )\w+(.*;)/g,`{ $1impostorLitNormal(meanNormal, directLight.direction)$2${xo}}`)}function $(r,t,e){let s=false;const o=c=>(...l)=>{const f=s;s=true;try{return c.apply(r,l)}finally{s=f}};const i=c=>Object.assign((...l)=>s?c.apply(r,l):e(o(c),...l),{toString:()=>String(c)});let n=i(Reflect.get(r,t));Reflect.deleteProperty(r,t);const a={get:()=>n,set:c=>void(n=i(c))};Object.setPrototypeOf(r,Object.create(Object.getPrototypeOf(r),{[t]:a}));return(...c)=>o(n)(...c)}function Ut(r,t,e){const s=r[t];Reflect.set(r,t,(...o)=>{Reflect.apply(s,r,o);e(...o)})}var lt=()=>H.ShaderLib.physical;var vo=parseInt(H.REVISION);var ft=class r extends H.MeshStandardMaterial{#t;#e;#s;#o;#r={isFlat:false,isLean:false};#i;constructor(t,e){super(e);this.#t=t;const s=()=>t.headerFor({...this.#r,sorts:true});this.#s=$(this,"customProgramCacheKey",()=>this.#n(s()));this.#e=$(this,"onBeforeCompile",(i,n,a)=>{const{fragmentShader:c,vertexShader:l}=this.#c(a);const f=l!==lt().vertexShader&&c!==lt().fragmentShader;const m=s()+(f?"#define IMPOSTOR_HAS_STOCK\n":"");this.#l(n,a,m,Ss(m,t.effectsGlsl,c,f?l:void 0))});$(this,"onBeforeRender",(i,...n)=>{i(...n);t.beforeColor(n[0],n[1],n[2],n[4],this)});this.solidMaterial=this.#a(()=>t.headerFor({sorts:true}),Me,{side:H.DoubleSide,colorWrite:false,clipping:true});this.solidMaterial.onBeforeRender=(i,n,a,c,l)=>{Object.assign(this.refreshed(this.solidMaterial),{clippingPlanes:this.clippingPlanes,clipIntersection:this.clipIntersection});t.beforeDepth(i,n,a,l,this)};const o=i=>this.#a(()=>`${t.headerFor({})}#define IMPOSTOR_SHADOW
#define REVISION ${vo}
#define ${i}
`,ws);this.shadowMaterial=o("FOR_OTHER_LIGHT");this.pointShadowMaterial=o("FOR_POINT_LIGHT");this.#i=new rt(this,(i,n)=>{const a=`${t.headerFor({isTested:true})}#define IMPOSTOR_HAS_STOCK
`;this.#l(i,n,a,vs(a,i.fragmentShader,i.vertexShader))})}belongsTo(t){return t===this.#t}chooseVariant(t,e=false){this.#r={isFlat:t,isLean:e};return at(this,this.#t.revision,this.#s(),t,e)}refreshed(t){return at(t,this.#t.revision,this.#s())}understudyOf(t){return this.#i.of(t,this.#n(this.#t.headerFor({isTested:true})))}clone(){return this.#t.counted(new r(this.#t).copy(this))}dispose(){for(const t of[this.solidMaterial,this.shadowMaterial,this.pointShadowMaterial])t.dispose();super.dispose()}#n(t){return`${t} ${this.#t.effectsGlsl} ${this.#s()}`}#a(t,e,s){const o=new H.ShaderMaterial(s);$(o,"customProgramCacheKey",()=>`${e===Me} ${this.#n(t())}`);$(o,"onBeforeCompile",(i,n,a)=>{this.#l(n,a,t(),e(t()));Object.assign(n,{defines:this.defines})});return o}#c(t){const e=this.#s();if(this.#o?.key===e)return this.#o?.source;const s={...lt(),uniforms:H.UniformsUtils.clone(lt().uniforms),defines:this.defines};this.#e(s,t);return(this.#o={key:e,source:s}).source}#l(t,e,s,o){const{vertexShader:i,uniforms:n}=this.#c(e);const a=Object.entries(n).filter(([l])=>!(l in lt().uniforms));const c=this;Object.assign(t.uniforms,Object.fromEntries(a),this.#t.effects.hooks.uniforms,this.#t.uniforms,{impostorGlow:{get value(){return c.emissiveIntensity}}});t.vertexShader=Es(s,this.#t.effectsGlsl,i===lt().vertexShader?void 0:i);t.fragmentShader=o}};import*as N from"three";var So=16;var Ro=96;var Rs=Symbol.for("impostor meshes, by camera");var jt=class{#t;#e;constructor(t,e,s,{matrixWorldInverse:o,projectionMatrix:i},n,a){const c=new N.Matrix4().multiplyMatrices(o,t.matrixWorld);this.card=t;this.order=e.seenBy(c);this.drawRange=a;this.#t=e;this.#e=c.clone().invert();const[l,f]=Oo(i.clone().multiply(c),this.order.direction);const m=t.matrixWorld.getMaxScaleOnAxis();const p=e.largestReach+s.reachFor(e.largestRadius*m)/m;this.first=e.countBefore(this.order,l-p);this.end=e.countBefore(this.order,f+p);const h=e.largestRadius*c.getMaxScaleOnAxis()*Math.abs(i.elements[5])*n;const u=i.elements[15]===1;this.firstLarge=u?h>Mt?this.first:this.end:this.placeAt(h/Mt);this.depths=[this.first,this.end-1].map(d=>-e.footAt(this.order,d).applyMatrix4(c).z)}placeAt(t){const e=new N.Vector3(0,0,-t).applyMatrix4(this.#e).dot(this.order.direction);return N.MathUtils.clamp(this.#t.countBefore(this.order,e),this.first,this.end)}draw(t,e){const s=N.MathUtils.clamp(this.firstLarge,t,e);if(t<s)this.drawRange(this,t,s,true);if(s<e)this.drawRange(this,s,e,false)}};function Oo(r,t){const e=r.invert();const s=Array.from({length:12},(i,n)=>new N.Vector4(n&1?1:-1,n&2?1:-1,(n>>2)-1,1).applyMatrix4(e));if(s.some(({w:i})=>!(i>0)))return[-Infinity,Infinity];const o=s.map(({x:i,y:n,z:a,w:c})=>(i*t.x+n*t.y+a*t.z)/c);return[Math.min(...o),Math.max(...o)]}function To(r){const t=r.filter(({first:a,end:c})=>a<c).sort((a,c)=>c.depths[0]+c.depths[1]-a.depths[0]-a.depths[1]);const e=t.length>1?N.MathUtils.clamp(Math.floor(Ro/t.length),1,So):1;const s=t.flatMap(a=>a.depths).filter(Number.isFinite);const o=Math.max(...s);const i=Math.max(Math.min(...s),o/100);const n=t.map(({first:a})=>a);for(let a=1;a<=e;a++){const c=o*(i/o)**(a/e);t.forEach((l,f)=>{const m=a<e&&o>0?Math.max(l.placeAt(c),n[f]):l.end;l.draw(n[f],m);n[f]=m})}}function ye(r,t){const e=Reflect.get(r,Rs)??new WeakMap;Reflect.set(r,Rs,e);if(!e.has(t))e.set(t,new Map);return e.get(t)}function Os(r,t){const e=[...r.values()].filter(s=>s?.card.renderOrder===t.card.renderOrder).flatMap(s=>s??[]);for(const{card:s}of e)r.set(s,null);To([t,...e])}function Wt(r){if(!r.moves&&!r.colors)return"";const t=V.hooks.replace(/^\w+ (\w+)\([^}]*}/gm,(e,s)=>r.defines(s)?"":e);return`
${r.moves?"#define IMPOSTOR_MOVES":""}
${r.colors?"#define IMPOSTOR_COLORS":""}
${r.hooks.glsl??""}
${t}
${V.effects}
uniform vec3 impostorWeather;
uniform highp sampler2D impostorValues;
float impostorValueOf(int index) {
return ${r.hooks.glsl?`texelFetch(impostorValues, ivec2(index % ${M}, index / ${M}), 0).r`:"0.0"};
}
`}import*as O from"three";var Ie=Symbol.for("impostor patch");var Ae="impostor caster";var zt=/void main\s*\(\s*(void)?\s*\)\s*{/;var Ts=`
flat varying float vImpostorFade;
#ifdef IMPOSTOR_COLORS
flat varying vec4 vImpostorTintAndValue;
varying vec3 vImpostorPosition;
#endif`;var Mo=`
mat4 impostorMatrix = impostorInstance();
int impostorIndex = gl_InstanceID;
#ifdef USE_BATCHING
impostorIndex = int(getIndirectIndex(gl_DrawID));
impostorMatrix = getBatchingMatrix(getIndirectIndex(gl_DrawID));
#endif
vImpostorFade = impostorFade(impostorMatrix, impostorFrame.xyz, impostorShare);
impostorMatrix = modelMatrix * impostorMatrix;`;var yo=`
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
#endif`;var Io=r=>`
#ifdef IMPOSTOR_COLORS
#ifndef STANDARD
float roughnessFactor = 1.0;
#endif
vec4 impostorHooked = impostorSurface(vImpostorPosition, ${r}, diffuseColor.rgb, roughnessFactor,
impostorFoliageOf(diffuseColor.rgb / max(vImpostorTintAndValue.rgb, 0.0001), impostorFoliage), vImpostorTintAndValue.w);
diffuseColor.rgb = impostorHooked.rgb;
roughnessFactor = impostorHooked.w;
#endif`;function Ao(r,t){const e=a=>t&&!a.includes("<common>")?"#include <common>\n":"";const s=r.vertexShader.includes("<batching_pars_vertex>")?"":"#include <batching_pars_vertex>";r.vertexShader=r.vertexShader.replace("#include <begin_vertex>",O.ShaderChunk.begin_vertex).replace(/vec3 transformed\b[^;]*;/,a=>`${a}${yo}
`).replace(zt,a=>`
${e(r.vertexShader)}${s}
${t}${ve}${Ts}
uniform vec4 impostorFrame, impostorSway;
uniform float impostorShare;
${a}${Mo}
`);const[o,i]=r.fragmentShader.includes("#include <emissivemap_fragment>")?["#include <emissivemap_fragment>","normalize(normal * mat3(viewMatrix))"]:["#include <specularmap_fragment>","normalize(cross(dFdx(vImpostorPosition), dFdy(vImpostorPosition)))"];const n=r.fragmentShader.includes(o)?t:"";r.fragmentShader=r.fragmentShader.replace(o,`${o}${Io(i)}
`).replace(zt,a=>`${n}${Ts}
uniform vec4 impostorFoliage;
${ps}
${a} if (impostorDither(gl_FragCoord.xy) < vImpostorFade) discard;
`)}var Ms={impostorFadeRange:{value:new O.Vector2(1e30,2e30)},impostorSway:{value:new O.Vector4(0,1,0,0)}};var mt=class r{#t=[];#e={};#s="";#o;#r;constructor(t,e){this.#o=t;this.#i(e);$(t,"customProgramCacheKey",s=>`impostor fade ${this.#s} ${s()}`);$(t,"onBeforeCompile",(s,o,i)=>{s(o,i);this.#n(o);if(t instanceof O.MeshDepthMaterial||t instanceof O.MeshDistanceMaterial){const n=O.ShaderChunk.map_fragment.replace("texture2D( map, vMapUv )","textureLod( map, vMapUv, 0.0 )");o.fragmentShader=o.fragmentShader.replace("#include <map_fragment>",n)}});$(t,"onBeforeRender",(s,...o)=>{const[i,,,n,a]=o;if(n[Y]&&!a[Y])_e(a,n[Y]);this.bind(i,a);s(...o)});this.#r=new rt(t,s=>{this.#n(s);this.#c(s)});t.needsUpdate=true}static of(t,e){if(!Reflect.has(t,Ie))Reflect.set(t,Ie,new r(t,e));return Reflect.get(t,Ie)}bind(t,e){if(this.#i(e))it(t);at(this.#o,this.#s)}release(t){this.#t=[];Object.assign(this.#e,Ms);it(t)}understudyOf(t){return this.#r.of(t,`impostor fade ${this.#s} ${Boolean(this.#a)}`)}#i(t){const e=Reflect.get(t,Y);const s=[e,e?.effects.hooks,e?.effects.isBlown,A(t)];if(s.every((o,i)=>o===this.#t[i]))return false;this.#t=s;Object.assign(this.#e,e?.effects.hooks.uniforms,e?.uniforms??Ms,{impostorValues:{value:A(t)}});this.#s=e?Wt(e.effects):"";return true}#n(t){const e=this.#e;for(const s of Object.keys(e))t.uniforms[s]={get value(){return e[s].value}};Ao(t,this.#s)}get#a(){return this.#o.alphaTest>0?Reflect.get(this.#o,"map"):void 0}#c(t){const e=this.#a;if(!e)return;const s=this.#o;Object.assign(t.uniforms,{impostorMap:{value:e},impostorMapMatrix:{value:e.matrix},impostorMapCutoff:{get value(){return s.alphaTest}}});t.vertexShader=t.vertexShader.replace(zt,`uniform mat3 impostorMapMatrix;
varying vec2 vImpostorUv;
$& vImpostorUv = (impostorMapMatrix * vec3(uv, 1.0)).xy;`);t.fragmentShader=t.fragmentShader.replace(zt,`uniform sampler2D impostorMap;
uniform float impostorMapCutoff;
varying vec2 vImpostorUv;
$& if (texture(impostorMap, vImpostorUv).a < impostorMapCutoff) discard;`)}};function _e(r,t){const e=!Reflect.has(r,Y);for(const s of[r,r.geometry])Reflect.set(s,Y,t);for(const s of[r.material].flat())mt.of(s,r);if(!e)return;r.customDepthMaterial??=new O.MeshDepthMaterial({name:Ae,...parseInt(O.REVISION)<182&&{depthPacking:O.RGBADepthPacking}});r.customDistanceMaterial??=new O.MeshDistanceMaterial({name:Ae});Ut(r,"onBeforeShadow",(s,o,i,n,a,c)=>mt.of(c,r).bind(s,r));Ut(r,"onAfterShadow",(s,o,i,n,a,c)=>void(c.name===Ae||mt.of(c,r).release(s)));Ut(r,"onBeforeRender",(s,o,i,n,a,c)=>{const l=Array.isArray(r.material)?r.material[Reflect.get(c,"materialIndex")]:r.material;const f=mt.of(l,r);if(a===l||a instanceof O.RawShaderMaterial)return;f.bind(s,r);G(s,o,i,r,f.understudyOf(a),c);nt(r)})}var be=r=>`vec4(${[...r]})`;var ys=r=>Object.entries(r).map(([t,e])=>e?`#define ${t} ${e}
`:"").join("");var He=new WeakMap;function _o(r){const[t,e]=[r.getRenderTarget(),r.getContext()];if(!t&&!He.has(r))He.set(r,e.getParameter(e.SAMPLES));return Math.max(Math.min(t?.samples??He.get(r)??1,r.capabilities.maxSamples),1)}function Fe(r){const t=r.getRenderTarget();return Boolean(t?.texture.generateMipmaps&&!t.resolveDepthBuffer&&!t.resolveStencilBuffer)}var K=class{revision=0;effectsGlsl="";fadeOut=_e;#t;#e;#s;constructor({uniforms:t,settings:e,slots:s,table:o,cards:i,effects:n,counted:a}){this.uniforms={...t,impostorWeather:n,impostorValues:{value:null},impostorViewportHeight:{value:1},impostorInstances:{value:null},impostorOrder:{value:null},impostorFirst:{value:0}};this.effects=n;this.counted=a;this.#t=new Bt(s);this.#s=Boolean(e.transparent);const[,c,l,f]=t.impostorMaps.value;const m=o?ss(o).map((p,h)=>[b[h],Array.isArray(p)?be(p):`impostorColumn${p}`]):["impostorMaps","impostorDepthChannel","impostorFinish","impostorEmission"].map(p=>[p,be(t[p].value)]);this.#e=ys({...Object.fromEntries(m),impostorStyle:false,IMPOSTOR_PACK:Boolean(o),IMPOSTOR_LEVEL:Boolean(i),IMPOSTOR_ORM:c>0,IMPOSTOR_EMISSIVE:l>0,IMPOSTOR_TRANSLUCENCY:f>0});this.material=a(new ft(this,e))}checkHooks({displacement:t,surface:e,uniforms:s={}}){const o=Object.keys(s).find(i=>i in j.ShaderLib.physical.uniforms||i in this.uniforms);if(o)throw new Error(`the materials already have a uniform named ${o}; give the hooks' another name`);if(t||e)throw new Error("WebGLRenderer takes hooks as text, in `glsl`; functions are for WebGPURenderer")}restyle(){this.effectsGlsl=Wt(this.effects);this.revision++}headerFor({sorts:t=false,isFlat:e=false,isLean:s=false,isTested:o=false}){const[i,n,a,c]=this.uniforms.impostorStyle.value;const l=be([s?0:i,n,a,o?0:c]);return this.#e+ys({impostorStyle:l,IMPOSTOR_SORTS:t&&this.#s,IMPOSTOR_FLAT:e})}materialOf({material:t}){return t instanceof ft&&t.belongsTo(this)?t:this.material}prepareCard(t){Object.defineProperties(t,{customDepthMaterial:{get:()=>this.materialOf(t).shadowMaterial,set(){}},customDistanceMaterial:{get:()=>this.materialOf(t).pointShadowMaterial,set(){}}});t.onBeforeShadow=(s,o,i,n,a,c)=>{this.materialOf(t).refreshed(c);this.bindValues(s,t);this.beforeShadow(s,i,n,t)};t.onBeforeRender=(s,o,i,n,a)=>{if(a instanceof ft)return;if(!(a instanceof j.RawShaderMaterial)){this.readTarget(s,t);this.beforeUnderstudy(s,i,t);G(s,o,i,t,this.materialOf(t).understudyOf(a))}nt(t)};if(!this.#s)return;const e=new z(t.geometry,this.material.solidMaterial);e.onBeforeRender=(s,o,i,n,a)=>void(a===e.material||nt(e));t.add(e)}beforeShadow(){}beforeUnderstudy(){}readTarget(t,e){this.uniforms.impostorSamples.value=_o(t);this.uniforms.impostorViewportHeight.value=t.getCurrentViewport(new j.Vector4).w;this.bindValues(t,e)}bindValues(t,e){if(this.uniforms.impostorValues.value!==A(e))it(t);this.uniforms.impostorValues.value=A(e)}bindOrder(t,e,s,o){this.uniforms.impostorInstances.value=e;this.uniforms.impostorOrder.value=s;this.uniforms.impostorFirst.value=o;it(t)}#o(t,{card:e,order:s},o){this.bindValues(t,e);this.bindOrder(t,this.#t.of(e).instances(),s.texture,o)}#r(t,e,s,o){return new jt(o,this.#t.of(o),this.effects,s,this.uniforms.impostorViewportHeight.value,(i,n,a,c)=>{const{count:l}=o;this.#o(t,i,n);o.count=a-n;G(t,e,s,o,this.materialOf(o).chooseVariant(c));o.count=l})}beforeDepth(t,e,s,o,i){const n=o.parent;this.readTarget(t,n);const a=Fe(t);if(!(n instanceof j.InstancedMesh))return a?G(t,e,s,n,i.chooseVariant(false)):void 0;const c=this.#r(t,e,s,n);if(a)c.draw(c.first,c.end);else ye(t,s).set(n,c);this.#o(t,c,c.first);o.drawnCount=c.end-c.first}beforeColor(t,e,s,o,i){this.readTarget(t,o);if(!(o instanceof j.InstancedMesh&&this.#s))return void i.chooseVariant(false);const n=ye(t,s);const a=n.get(o);n.delete(o);if(a!==null)Os(n,a??this.#r(t,e,s,o));nt(o)}};var Is=[0,2,1,1,2,3];function bo(r){const[t,e]=[[...r.attributes.uv.array],[...r.index?.array??[]]];const s=e.length;for(let o=1;o<=ct;o++){e.push(...Is.map(i=>t.length/2+i));t.push(0,o,1,o,2,o,3,o)}r.setAttribute("uv",new Ce.Float32BufferAttribute(t,2));r.setAttribute("position",new Ce.Float32BufferAttribute([...r.attributes.position.array,...Array(12*ct).fill(0)],3));r.setIndex(e);return s}var Gt=class extends K{#t;#e=0;constructor(t){super(t);this.#t=t.cards}prepareCard(t){super.prepareCard(t);this.#e||=bo(t.geometry)}beforeShadow(t,e,s,o){const i=Ct(t,o,s);const n=this.#t.seenBy(s,o.matrixWorld,i&&Pt(dt(e,o.matrixWorld,this.#t.margin),i));this.#s(t,o,n.order,{first:0,end:n.list.count,size:tt})}beforeUnderstudy(t,e,s){const{list:o,order:i}=this.#t.seenBy(e,s.matrixWorld);this.#s(t,s,i,{first:0,end:o.count,size:tt})}beforeDepth(t,e,s,o,i){const n=o.parent;if(Fe(t))this.beforeColor(t,e,s,n,i);this.readTarget(t,n);const{list:{slices:a,count:c},order:l}=this.#t.seenBy(s,n.matrixWorld);this.#s(t,n,l,{first:a.find(({size:f})=>f!==P)?.first??c,end:c,size:tt})}beforeColor(t,e,s,o,i){this.readTarget(t,o);const{list:n,order:a}=this.#t.seenBy(s,o.matrixWorld);for(const{first:c,end:l,size:f}of n.slices){const m=f===P?l-(l-c)%ct:l;for(const p of[{first:c,end:m,size:f},{first:m,end:l,size:f}].filter(h=>h.first<h.end)){this.#s(t,o,a,p);G(t,e,s,o,i.chooseVariant(f<=tt&&i.transparent,f===P))}}o.geometry.instanceCount=0}#s(t,e,s,{first:o,end:i,size:n}){const{geometry:a}=e;this.bindOrder(t,this.#t.instances,s,o);const c=n===P?Math.min(i-o,ct):1;a.instanceCount=(i-o)/c;if(n===P)a.setDrawRange(this.#e,Is.length*c);else a.setDrawRange(0,this.#e)}};var Ho=170;var Fo=180;var Co=["nearest","blend","parallax","march"];var Po=["spherical","screen","cylindrical","snapped"];var Do=[{},{alphaToCoverage:true,blending:g.CustomBlending,blendSrc:g.OneFactor,blendDst:g.ZeroFactor,blendDstAlpha:g.OneMinusSrcAlphaFactor},{},{transparent:true,depthWrite:false,forceSinglePass:true}];function As(r,t){if(!t.includes(r))throw new Error(`"${r}" is not one of this impostor's ${t.join(", ")}`);return t.indexOf(r)}function Pe({card:r,frame:t,pivot:e,assets:s},o=new g.BufferGeometry){const{outline:i,bounds:n}=r;const a=i.flatMap(([l,f])=>[t.center[0]+l,t.center[1]+f,e[2]]);const c=i.flatMap(([l,f],m)=>s?[m,0]:[.5+l/(2*t.radius),.5-f/(2*t.radius)]);o.setAttribute("position",new g.BufferAttribute(new Float32Array(a),3));o.setAttribute("uv",new g.BufferAttribute(new Float32Array(c),2));o.setIndex(i.slice(2).flatMap((l,f)=>[0,f+1,f+2]));o.boundingBox=new g.Box3().setFromArray([...n.min,...n.max]);o.boundingSphere=new g.Sphere(new g.Vector3().fromArray(n.center),n.radius);return o}var De=class{#t=0;#e;constructor(t){this.#e=t}add(t){let e=1;this.#t++;t.addEventListener("dispose",()=>{this.#t-=e;e=0;if(this.#t===0)this.#e()});return t}};var Kt=class{effects=new It;#t;#e;#s;#o;#r;#i=[];constructor({manifest:t,textures:e,nearMeshes:s,Materials:o},i=void 0){this.#s=Boolean(i);this.#o=s;this.manifest=t;this.#e=new Map(t.assets?.map(p=>[p.name,p]));this.geometry=Pe(t,i&&new g.InstancedBufferGeometry);this.uniforms={impostorSamples:{value:1},impostorBacklight:{value:.5},impostorViewer:{value:new g.Vector3},impostorFadeRange:{value:new g.Vector2(-2,-1)},...i&&{impostorMagnification:{value:0},impostorFarRange:{value:new g.Vector2(1e30,2e30)}}};for(const[p,h]of Object.entries(t.runtime.uniforms))this.uniforms[p]={value:new g.Vector4().fromArray(h)};for(const[p,h]of Object.entries(e))this.uniforms[p]={value:h};if(t.runtime.table)this.uniforms.impostorTable={value:Je(t.runtime.table)};for(const p of[e.impostorNormal,e.impostorDepth]){if(p!==e.impostorDiffuse)p.minFilter=g.LinearMipmapNearestFilter}const n={side:g.DoubleSide,metalness:1,...Do[t.runtime.uniforms.impostorStyle[3]]};const a=t.assets?.flatMap(({frames:p})=>p)??[t];const c=a.map(({pivot:p,frame:h,card:u})=>({pivot:p,radius:h.radius,reach:u.bounds.radius+Math.hypot(...p.map((d,E)=>d-h.center[E]))}));const[l,f]=[0,1].map(()=>new De(()=>this.#a()));const m={uniforms:this.uniforms,settings:n,slots:c,table:t.runtime.table,cards:i,effects:this.effects,glsl:V,counted:p=>l.add(p)};this.#t=new(i&&o===K?Gt:o)(m);this.material=this.#t.material;if(this.#t instanceof K)this.shadowMaterial=this.#t.material.shadowMaterial;this.raycasts=new Nt(e,a,(p,h)=>this.#c(p,h));this.#r={raycasts:this.raycasts,prepare:p=>this.#t.prepareCard(f.add(Object.assign(p,{castShadow:true,receiveShadow:true})))}}setMode(t){this.uniforms.impostorStyle.value.x=As(t,Co.slice(0,"depth"in this.manifest.maps?4:2));this.#t.restyle()}setBillboard(t){this.uniforms.impostorStyle.value.y=As(t,Po);this.#t.restyle()}setTranslucency(t){this.uniforms.impostorBacklight.value=t}setWind(t,e=void 0){y([t?.x,t?.z,e??0].every(Number.isFinite),"setWind() takes a vector with an x and a z, and may take a time in seconds");const{isBlown:s}=this.effects;Object.assign(this.effects,{seconds:e,isBlown:true}).wind.set(t.x,t.z);if(!s)this.#t.restyle()}setHooks(t){Ue(t);this.#t.checkHooks(t);this.effects.hooks={...t};this.#t.restyle()}setValueAt(t,e,s){y(t?.isObject3D,"setValueAt() takes cards or a near mesh, the number of an instance, and its value");t.traverse(o=>{const i=Reflect.get(o,"instanceMatrix")?.count??Reflect.get(o,"maxInstanceCount")??1;if(o instanceof g.Mesh&&!(o instanceof z))Q(o,e,s,i)})}createMesh(t,e=0){y(!this.#s||t===void 0,"a level's pack draws only its own instances; to place an asset yourself, load the manifest with loadImpostor()");if(this.#s)return Object.assign(new st(this.#r,this.geometry,this.material),{name:"cards",frustumCulled:false,raycast(){}});if(!this.manifest.assets)return new st(this.#r,this.geometry,this.material);const s=Pe(this.manifest);s.setAttribute("impostorSlot",new g.BufferAttribute(new Float32Array(this.manifest.card.outline.length),1));const o=new st(this.#r,s,this.material);this.setAsset(o,0,t??this.manifest.assets[0].name,e);return o}createInstances(t){y(Number.isInteger(t)&&t>=0,"createInstances() takes how many");const e=new g.InstancedBufferAttribute(new Float32Array(t),1);const s=this.manifest.assets?Pe(this.manifest).setAttribute("impostorSlot",e):this.geometry;return new _t(this.#r,s,this.material,t)}setAsset(t,e,s,o=0){const{slot:i,frames:n}=this.#f(s);const a=t.geometry.getAttribute("impostorSlot");const c=i+g.MathUtils.euclideanModulo(Math.floor(o),n.length);if(t instanceof g.InstancedMesh)a.setX(e,c);else a.array.fill(c);a.needsUpdate=true}switchShare(t){return this.#c(this.#l(t),"impostorSwitch")[0]}updateSwitch(t,e,s=this.manifest.runtime.switchPixels){y(t?.isCamera&&typeof e==="number"&&e>=0,"give the camera, and the picture's height in pixels, such as renderer.domElement.height");const o=re(t);const i=this.manifest.frame.radius*e*t.projectionMatrix.elements[5]*(o||1)/s;t.localToWorld(this.uniforms.impostorViewer.value.set(0,0,o));return this.uniforms.impostorFadeRange.value.set(i,ut*i).y}fadeMesh(t,e){y(t?.isObject3D,"fadeMesh() takes an Object3D, such as a glTF's scene");const s=this.#l(e);const{impostorViewer:o,impostorFadeRange:i}=this.uniforms;const n=["impostorFrame","impostorSway","impostorFoliage"].map(c=>[c,{value:new g.Vector4().fromArray(this.#c(s,c))}]);const a=this.#i[s]??={effects:this.effects,uniforms:{impostorViewer:o,impostorFadeRange:i,impostorWeather:this.effects,impostorShare:{value:this.switchShare(e)},...Object.fromEntries(n)}};t.traverse(c=>{if(c instanceof g.Mesh)this.#n(c,a)})}async loadNearMesh(t){const{nearMesh:e}=this.manifest.assets?this.#f(t):this.manifest;if(!e)throw new Error(`this export has no near mesh; make it with ${this.manifest.assets?"--near-meshes":"--near-mesh MODEL"}`);const s=await this.#o.load(e.file);Ke(s);s.traverse(o=>Object.assign(o,{castShadow:true,receiveShadow:true}));this.fadeMesh(s,t);return s}dispose(){this.#o.dispose();this.#a();this.geometry.dispose();this.material.dispose()}#n(t,e){this.#t.fadeOut(t,e);if([t.material].flat().some(({transparent:s})=>s))t.renderOrder||=1;t.clone=s=>{const o=Object.getPrototypeOf(t).clone.call(t,s);et(t,o);this.#n(o,e);return o}}#a(){for(const{value:t}of Object.values(this.uniforms))if(t instanceof g.Texture)t.dispose()}#c(t,e){const{table:s,uniforms:o}=this.manifest.runtime;return s?me(s,t,e):o[e]??(e.endsWith("Place")?[0,0,1,1]:[1,1,1,1])}#l(t){return this.manifest.assets?this.#f(t).slot:0}#f(t){const e=this.#e.get(t??"");if(!e)throw new Error(`"${t}" is not one of this pack's assets: ${[...this.#e.keys()].slice(0,20).join(", ")}`);return e}};async function Vo(r){const t="backend"in r;const e=t?Fo:Ho;if(parseInt(g.REVISION)<e){throw new Error(`impostors need three.js r${e} or newer with ${t?"WebGPU":"WebGL"}Renderer, and this is r${g.REVISION}; update three.js`)}if(!t)return K;await r.init();return(await import("./impostor.nodes.js")).NodeMaterials}async function _s(r,t,e){y(t instanceof Object&&"setRenderTarget"in t,"loading an impostor or a level needs the renderer that will draw it");const[s,o]=await Promise.all([Vo(t),oe(String(r))]);const i=await o.json().catch(a=>Promise.reject(new Error(`${se(String(r))} is not JSON; check its address`,{cause:a})));if(!i.runtime)throw new Error(`${r} is not an export; make one with \`impostor export --for threejs\``);const n=new bt(o.url,e);return{Materials:s,manifest:rs(i),files:n,nearMeshes:new Ft(n)}}async function Bi(r,t,e={}){const{files:s,...o}=await _s(r,t,e);return new Kt({...o,textures:await ce(o.manifest.runtime.textures,s,t)})}async function ki(r,t,e={}){const{files:s,...o}=await _s(r,t,e);const{manifest:i,nearMeshes:n}=o;if(!i.placements)throw new Error(`${r} is not a level; make one with \`impostor level --for threejs\``);const[a,c,l]=await Promise.all([ce(i.runtime.textures,s,t),s.read(i.placements.file,"file of placements",f=>new Rt(new DataView(f))),Promise.all((i.assets??[]).flatMap(({nearMesh:f})=>f?[n.load(f.file)]:[]))]);return new Vt(f=>new Kt({...o,textures:a},f),c,l)}export{Kt as Impostor,Vt as Level,Bi as loadImpostor,ki as loadLevel};
