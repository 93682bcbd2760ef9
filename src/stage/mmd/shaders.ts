import { MMD_LIGHT } from '../../media/light/keys';
import { SCENERY_SHADOW } from '../palette';

/** MMD's shading. Like MMD, it works on sRGB values as they are. */

const SDEF = /* glsl */ `
  attribute vec4 sdefCenter;
  attribute vec3 sdefFirst;
  attribute vec3 sdefSecond;

  // Each candidate is the quaternion times one of its own components. The largest is the safest.
  vec4 rotationOf(mat4 bone) {
    mat3 m = mat3(normalize(bone[0].xyz), normalize(bone[1].xyz), normalize(bone[2].xyz));
    vec3 d = vec3(m[0].x, m[1].y, m[2].z);
    vec3 sum = vec3(m[1].z + m[2].y, m[2].x + m[0].z, m[0].y + m[1].x);
    vec3 axis = vec3(m[1].z - m[2].y, m[2].x - m[0].z, m[0].y - m[1].x);
    return normalize(d.z < 0.0
      ? (d.x > d.y
        ? vec4(1.0 + d.x - d.y - d.z, sum.z, sum.y, axis.x)
        : vec4(sum.z, 1.0 - d.x + d.y - d.z, sum.x, axis.y))
      : (d.x < -d.y
        ? vec4(sum.y, sum.x, 1.0 - d.x - d.y + d.z, axis.z)
        : vec4(axis, 1.0 + d.x + d.y + d.z)));
  }

  vec4 slerp(vec4 a, vec4 b, float t) {
    float cosine = dot(a, b);
    float angle = acos(min(abs(cosine), 1.0));
    vec2 shares = angle < 0.05 ? vec2(1.0 - t, t) : sin(angle * vec2(1.0 - t, t));
    return normalize(shares.x * a + (cosine < 0.0 ? -shares.y : shares.y) * b);
  }

  vec3 rotate(vec4 q, vec3 v) {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
  }
`;

export const VERTEX_SHADER = /* glsl */ `
  #include <common>
  #include <skinning_pars_vertex>
  #include <logdepthbuf_pars_vertex>
  #include <shadowmap_pars_vertex>
  ${SDEF}

  attribute float edgeScale;
  uniform float edgeSize[1];
  varying vec2 vUv;
  varying vec3 vNormal;
  varying vec3 vToEye;

  // An outline keeps its width on the screen, until that would swamp a distant character.
  const float EDGE_SHARE_OF_SCREEN = 1.0 / 450.0;
  const float WIDEST_EDGE_METRES = 0.0035;

  void main() {
    #include <beginnormal_vertex>
    #include <begin_vertex>
    #include <skinbase_vertex>
    #include <skinnormal_vertex>
    #include <skinning_vertex>
    #ifdef USE_SKINNING
      if (sdefCenter.w > 0.0) {
        vec4 turn = slerp(rotationOf(boneMatX), rotationOf(boneMatY), skinWeight.y);
        vec4 center = skinWeight.x * (boneMatX * vec4(sdefFirst, 1.0))
          + skinWeight.y * (boneMatY * vec4(sdefSecond, 1.0));
        vec3 arm = length(boneMatX[0].xyz) * rotate(turn, position - sdefCenter.xyz);
        transformed = (bindMatrixInverse * vec4(center.xyz + arm, 1.0)).xyz;
        objectNormal = mat3(bindMatrixInverse) * rotate(turn, normal);
      }
    #endif
    #include <project_vertex>

    vec3 viewNormal = normalMatrix * objectNormal;
    vNormal = viewNormal / max(length(viewNormal), 1e-12);
    vToEye = -mvPosition.xyz;
    vUv = uv;
    vec3 transformedNormal = vNormal;
    #include <worldpos_vertex>
    #include <shadowmap_vertex>
    #ifdef EDGE
      float screenMetres = 2.0 * abs(gl_Position.w) / projectionMatrix[1].y;
      float width = min(EDGE_SHARE_OF_SCREEN * screenMetres, WIDEST_EDGE_METRES);
      mvPosition.xyz += vNormal * width * edgeSize[0] * edgeScale;
      // Pushed back along the line of sight, so that it never z-fights with a thin surface's own back face.
      mvPosition.xyz += normalize(mvPosition.xyz) * width;
      gl_Position = projectionMatrix * mvPosition;
    #endif
    #include <logdepthbuf_vertex>
  }
`;

export const FRAGMENT_SHADER = /* glsl */ `
  #include <common>
  #include <logdepthbuf_pars_fragment>
  #include <lights_pars_begin>
  #include <shadowmap_pars_fragment>
  #include <shadowmask_pars_fragment>

  uniform vec3 toLight;
  uniform vec3 lightColor;
  uniform vec3 ambientColor;
  uniform vec4 color;
  uniform vec3 ambient;
  uniform vec3 specular;
  uniform float shininess[1];
  uniform vec4 edgeColor;
  uniform sampler2D colorMap;
  uniform sampler2D sphereMap;
  uniform sampler2D toonMap;
  uniform vec4 mapTint[2];
  uniform vec4 sphereTint[2];
  uniform vec4 toonTint[2];
  varying vec2 vUv;
  varying vec3 vNormal;
  varying vec3 vToEye;

  const float LIGHT = ${MMD_LIGHT};

  // A tint's alpha is the texture's strength: at 0 it gives the colour that changes nothing.
  vec3 tinted(vec3 texel, vec4 factor, vec4 added, float neutral) {
    return mix(vec3(neutral), texel * factor.rgb + added.rgb, factor.a + added.a);
  }

  vec4 shade(vec4 texel) {
    vec3 normal = vNormal / max(length(vNormal), 1e-6);
    vec3 towards = mat3(viewMatrix) * toLight;
    vec3 light = LIGHT * lightColor;
    #if defined(SHADED) || defined(SCENERY)
      float lit = getShadowMask();
    #else
      float lit = 1.0;
    #endif
    vec3 lighting = saturate(ambient * ambientColor + light * color.rgb);
    vec4 result = vec4(lighting, saturate(color.a) * texel.a);
    result.rgb *= tinted(texel.rgb, mapTint[0], mapTint[1], 1.0);
    #ifdef SPHERE
      vec4 sphere = texture2D(sphereMap, 0.5 + vec2(0.5, -0.5) * normal.xy);
      #ifdef SPHERE_ADDS
        result.rgb += tinted(sphere.rgb, sphereTint[0], sphereTint[1], 0.0);
      #else
        result.rgb *= tinted(sphere.rgb, sphereTint[0], sphereTint[1], 1.0);
      #endif
      result.a *= sphere.a;
    #endif
    #ifdef TOON
      vec3 toon = texture2D(toonMap, vec2(0.0, 0.5 - 0.5 * dot(normal, towards))).rgb;
      #ifndef SCENERY
        // A shadow has the colour of the ramp's dark end.
        toon = mix(texture2D(toonMap, vec2(0.0, 1.0)).rgb, toon, lit);
      #endif
      result.rgb *= tinted(toon, toonTint[0], toonTint[1], 1.0);
    #endif
    #ifdef SCENERY
      result.rgb *= mix(${SCENERY_SHADOW}, 1.0, lit);
    #endif
    if (shininess[0] > 0.0) {
      float facing = dot(normal, normalize(normalize(vToEye) + towards));
      result.rgb += lit * light * specular * pow(max(facing, 1e-6), shininess[0]);
    }
    return result;
  }

  void main() {
    #ifdef COLOR_MAP
      vec4 texel = texture2D(colorMap, vUv);
    #else
      vec4 texel = vec4(1.0);
    #endif
    #ifdef EDGE
      vec4 result = vec4(edgeColor.rgb, edgeColor.a * texel.a);
    #else
      vec4 result = shade(texel);
    #endif
    if (result.a < 1.0 / 255.0) discard;
    #include <logdepthbuf_fragment>
    gl_FragColor = sRGBTransferEOTF(saturate(result));
    #include <colorspace_fragment>
  }
`;
