import { strToU8, unzipSync, zipSync } from 'fflate';
import type { Credits } from '../formats/asset';
import { projectPaths } from '../project/project-paths';
import type { Project } from '../project/schema';

export interface PageOptions {
  title: string;
  /** A BCP 47 tag. The player's controls follow it. */
  language: string;
  credits: Credits;
  /** The heading over the credits, in the page's language. */
  creditsLabel: string;
}

const PROJECT_FILE = 'project.kasane';

/** A page is published, so it takes only what its timeline and cues use, and no muted sound. */
export function withoutUnusedFiles(project: Project): Project {
  const sounds = project.sounds.filter(({ mute }) => !mute);
  const used = new Set(projectPaths({ ...project, sounds, files: {} }));
  const files = Object.entries(project.files).filter(([path]) => used.has(path));
  return { ...project, sounds, files: Object.fromEntries(files) };
}

/** A zip of a page that plays `archive`, a `.kasane` file. `player` is the zip of the stand-alone player. */
export function packWebPage(
  archive: Uint8Array,
  player: Uint8Array,
  options: PageOptions,
): Uint8Array {
  return zipSync(
    {
      'index.html': strToU8(pageHtml(options)),
      [PROJECT_FILE]: [archive, { level: 0 }],
      ...unzipSync(player, { filter: ({ name }) => !name.endsWith('/') }),
    },
    { level: 4 },
  );
}

function pageHtml({ title, language, credits, creditsLabel }: PageOptions): string {
  const lines = [credits.title, credits.authors.join(', '), credits.terms].filter(Boolean);
  const paragraphs = lines.map((line = '') => `<p>${escapeHtml(line)}</p>`).join('');
  const footer = paragraphs && `<footer><h2>${escapeHtml(creditsLabel)}</h2>${paragraphs}</footer>`;
  return `<!doctype html>
<html lang="${escapeHtml(language)}">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${escapeHtml(title)}</title>
    <link rel="icon" href="data:,">
    <style>
      body { display: flex; flex-direction: column; height: 100dvh; margin: 0; background: #33363d; color: #e8e9ed; font: 13px/1.5 system-ui, sans-serif; }
      kasane-player { flex: 1; min-height: 0; aspect-ratio: auto; }
      footer { max-height: 20dvh; overflow: auto; padding: 8px 16px; background: #1b1c21; }
      h2, p { margin: 0; font-size: inherit; white-space: pre-line; overflow-wrap: anywhere; }
    </style>
    <script src="kasane/kasane-player.js" defer></script>
  </head>
  <body>
    <kasane-player src="${PROJECT_FILE}" autoplay loop controls></kasane-player>
    ${footer}
  </body>
</html>
`;
}

function escapeHtml(words: string): string {
  return words.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}
