declare module 'encoding-japanese/src/encoding-detect.js' {
  const detect: Record<'isUTF16LE' | 'isUTF16BE' | 'isUTF8', (bytes: Uint8Array) => boolean>;
  export default detect;
}
