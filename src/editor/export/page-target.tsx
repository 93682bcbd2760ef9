import type { JSX } from 'react';
import { gatherCredits } from '../../bake/credits';
import { packWebPage, withoutUnusedFiles } from '../../bake/web-page';
import { text } from '../../base/text';
import { projectPaths } from '../../project/project-paths';
import { projectJson } from '../../project/save';
import { t } from '../locale/language';
import { fetchDownload } from '../session/fetch-download';
import { useDocument } from '../state/editor';
import { CreditFields } from './CreditFields';
import styles from './ExportDialog.module.css';
import { onPage } from './export-media';
import { FileFields } from './FileFields';
import type { ExportFieldsProps, ExportTarget } from './target';

function PageFields(props: ExportFieldsProps): JSX.Element {
  const project = useDocument(({ committed }) => committed);
  return (
    <>
      <FileFields {...props} />
      <CreditFields carried paths={projectPaths(withoutUnusedFiles(project))} />
      <p className={styles.extent}>
        {t`The page holds the models, motions and sounds that it plays, and anyone who opens it can download them. Check that their terms allow that.`}
      </p>
    </>
  );
}

export const PAGE_TARGET: ExportTarget = {
  id: 'page',
  label: text`Web page`,
  description: text`A zip that plays the project from any static host.`,
  Fields: PageFields,
  extent: ({ content }) => text`${content.getState().durationSeconds.toFixed(2)} s`,
  run: onPage(async (editor, { name }, report) => {
    const project = withoutUnusedFiles(editor.document.getState().committed);
    const { files: summaries, problems } = editor.content.getState();
    const paths = projectPaths(project);
    const read = paths.flatMap((path) => summaries[path] ?? []);
    const needed = new Set([...paths, ...read.flatMap(({ uses }) => uses)]);
    const files = new Map(
      [...editor.session.getState().files].filter(([path]) => needed.has(path)),
    );
    const [player, archive] = await Promise.all([
      fetchDownload('player'),
      editor.worker.run(text`Packing the project…`, (engine) =>
        engine.pack(projectJson(project), files),
      ),
    ]);
    await report(text`Exporting…`);
    const zip = packWebPage(new Uint8Array(await archive.arrayBuffer()), player, {
      title: project.name || name,
      language: document.documentElement.lang,
      credits: project.credits ?? gatherCredits(read),
      creditsLabel: t`Credits`,
    });
    return {
      extension: 'zip',
      blob: new Blob([zip as Uint8Array<ArrayBuffer>], { type: 'application/zip' }),
      facts: [text`Unpack it onto a web server. A browser does not play it from a folder on disk.`],
      warnings: paths.flatMap((file) => (problems[file] ? { ...problems[file], file } : [])),
    };
  }),
};
