import { Color, Mesh, PlaneGeometry, ShaderMaterial, type Texture, Vector2 } from 'three';
import { UNDERLAY, UNDERLAY_ORDER } from './underlay';

const VERTEX_SHADER = /* glsl */ `
  uniform vec2 cover;
  varying vec2 vUv;

  void main() {
    vUv = 0.5 + vec2(0.5, -0.5) * cover * position.xy;
    gl_Position = vec4(position.xy, 0.0, 1.0);
  }
`;

const FRAGMENT_SHADER = /* glsl */ `
  uniform vec3 color;
  uniform sampler2D picture;
  varying vec2 vUv;

  void main() {
    gl_FragColor = vec4(color, 1.0);
    #ifdef PICTURE
      vec4 texel = sRGBTransferEOTF(texture2D(picture, vUv));
      if (vUv == clamp(vUv, 0.0, 1.0)) gl_FragColor.rgb = mix(color, texel.rgb, texel.a);
    #endif
    #include <colorspace_fragment>
  }
`;

/** A colour or a picture that fills the view. It is a mesh, so that it needs no scene of its own. */
export interface Background {
  object: Mesh;
  /** With no colour, it draws nothing. The caller owns the picture. */
  show(color: string | undefined, picture: Texture | undefined): void;
  /** Crops the picture to cover a frame of `frameAspect`, which takes `zoom` of the view's height. */
  fit(view: { aspect: number; zoom: number }, frameAspect: number): void;
}

export function createBackground(): Background {
  const uniforms = {
    color: { value: new Color() },
    picture: { value: undefined as Texture | undefined },
    cover: { value: new Vector2(1, 1) },
  };
  const material = new ShaderMaterial({
    ...UNDERLAY,
    vertexShader: VERTEX_SHADER,
    fragmentShader: FRAGMENT_SHADER,
    uniforms,
  });
  const object = new Mesh(new PlaneGeometry(2, 2), material);
  object.frustumCulled = false;
  object.renderOrder = UNDERLAY_ORDER.background;
  return {
    object,
    show(color, picture) {
      object.visible = color !== undefined;
      uniforms.color.value.set(color ?? 0);
      if (picture === uniforms.picture.value) return;
      uniforms.picture.value = picture;
      material.defines.PICTURE = picture !== undefined;
      material.needsUpdate = true;
    },
    fit({ aspect, zoom }, frameAspect) {
      const picture = uniforms.picture.value;
      if (!picture) return;
      const own = picture.width / picture.height;
      const height = zoom * Math.max(1, frameAspect / own);
      uniforms.cover.value.set(aspect / (own * height), 1 / height);
    },
  };
}
