import { describe, expect, it } from 'vitest';
import { audit } from '../../../scripts/locale/audit';
import { editorKeys, keysIn } from '../../../scripts/locale/keys';
import { blame } from '../../base/problem';
import { render } from '../../base/text';
import { explainIssue } from '../../project/explain';
import { stripSchema } from '../../project/schema';
import { AREAS, JAPANESE } from './ja';
import { chooseLanguage } from './language';

describe('the Japanese catalog', () => {
  it('has each sentence of the editor once, and no other (`npm run locale` lists them)', () => {
    expect(audit([...editorKeys().keys()], AREAS)).toEqual({
      missing: [],
      stale: [],
      repeated: [],
      mismatched: [],
    });
  });

  it('leaves no English sentence as it was', () => {
    const sentences = Object.entries(JAPANESE).filter(([key]) => /[a-z]{2} [a-z]{2}/.test(key));
    expect(sentences.filter(([, words]) => !/[ぁ-ヶ一-龠]/.test(words))).toEqual([]);
  });

  it.each([
    [{ speed: 0 }, 'speedに0は指定できません。0より大きくしてください。'],
    [{ start: 'soon' }, 'startに"soon"は指定できません。数値を指定してください。'],
    [
      { loop: -2 },
      'loopに-2は指定できません。0より大きい数値か、無限ループなら-1を指定してください。',
    ],
  ])('explains the bad value %j, after a trip from a worker', (strip, japanese) => {
    const [issue] = stripSchema.safeParse(strip, { reportInput: true }).error?.issues ?? [];
    const { text } = structuredClone(blame(explainIssue(issue), 'a.kasane.json').problem);
    expect(render(text, JAPANESE)).toBe(japanese);
  });
});

it('finds the keys of nested and escaped sentences, and none in comments or other tags', () => {
  const source = `
    // t\`A comment\`
    const a = <b title={t\`Move \${text\`bone \${n}\`} by \${x}\`}>{css\`top: 0\`}</b>;
    const c = text\`A \\\`tick\\\`\`;`;
  expect(keysIn('a.tsx', source)).toEqual(['Move {0} by {1}', 'bone {0}', 'A `tick`']);
});

it('notices each way in which a catalog goes wrong', () => {
  const areas = [
    { Old: '旧', Cut: '切る', '{0} of {1}': '{1}の{0}' },
    { Cut: '切る', 'Key {0}': 'キー', Blank: '' },
  ];
  expect(audit(['New', 'Blank', 'Cut', '{0} of {1}', 'Key {0}'], areas)).toEqual({
    missing: ['New', 'Blank'],
    stale: ['Old'],
    repeated: ['Cut'],
    mismatched: ['Key {0}'],
  });
});

it.each([
  [['ja-JP', 'en-US'], 'ja'],
  [['en-GB', 'ja'], 'en'],
  [['ko-KR', 'JA', 'en'], 'ja'],
  [['jam', 'constructor'], 'en'],
  [[], 'en'],
])('speaks to a browser that asks for %j in %s', (tags, language) => {
  expect(chooseLanguage(tags)).toBe(language);
});
