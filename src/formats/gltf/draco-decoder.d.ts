/** The decoder half of draco3dgltf, whose main entry would bring the encoder along. */
declare module 'draco3dgltf/draco_decoder_gltf_nodejs.js' {
  import type { DecoderModule } from 'draco3dgltf';

  export default function createDecoderModule(options: {
    locateFile?: () => string;
  }): Promise<DecoderModule>;
}
