import { length } from '../rows/length';

/** The `length` row for each kind of export: 30 minutes, then 3. */

console.log(`GLB               ${length('glb').detail}`);
console.log(`GLB with physics  ${length('glb', true).detail}`);
console.log(`VMD               ${length('vmd').detail}`);
