import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { VmdData } from 'babylon-mmd/esm/Loader/Parser/vmdObject';
import { expect, onTestFinished, test } from 'vitest';
import { standardMmdRig } from '../solve/mmd/standard';
import { turn } from '../testing/build';
import { exportKeys } from '../testing/exports';
import { isExportFile } from './own-export';

test.each(['ミク', '初音ミク改', 'A name that fills its field'])(
  'a VMD of the model %s is known for an export until MMD saves it',
  async (name) => {
    const folder = mkdtempSync(join(tmpdir(), 'kasane-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const path = join(folder, 'a.vmd');
    const standard = standardMmdRig();
    const rig = { ...standard, mmd: standard.mmd && { ...standard.mmd, name } };
    const { files } = await exportKeys(
      rig,
      { '頭.rotation': [[0, turn('y', 30)]] },
      { format: 'vmd' },
    );
    const { bytes } = files[0];
    expect(VmdData.CheckedCreate(new Uint8Array(bytes).buffer)).not.toBeNull();
    writeFileSync(path, bytes);
    expect(await isExportFile(path)).toBe(true);

    // The signature's text has 25 bytes, and the model's name follows at 30, up to 50.
    writeFileSync(path, bytes.slice().fill(0, 25, 30).fill(0, 40, 50));
    expect(await isExportFile(path)).toBe(false);
  },
);
