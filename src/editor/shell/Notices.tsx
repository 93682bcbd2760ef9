import { CircleAlert, Info, type LucideIcon, TriangleAlert, X } from 'lucide-react';
import { type JSX, useEffect, useState } from 'react';
import { useStore } from 'zustand';
import { say, t } from '../locale/language';
import { useEditor } from '../state/editor';
import { dismiss, type Notice } from '../state/notices';
import { Button } from '../ui/Button';
import { IconButton } from '../ui/IconButton';
import { JobCard } from './JobCard';
import styles from './Notices.module.css';

const ICONS: Record<Notice['tone'], LucideIcon> = {
  info: Info,
  warning: TriangleAlert,
  error: CircleAlert,
};
const READING_MILLISECONDS = 6000;
const MILLISECONDS_PER_CHARACTER = 40;

/** Messages and the worker's progress, stacked over the foot of the viewport. */
export function Notices(): JSX.Element {
  const editor = useEditor();
  const notices = useStore(editor.notices, (state) => state.notices);
  const characters = notices.reduce((sum, { text }) => sum + say(text).length, 0);
  return (
    <section className={styles.stack} aria-label={t`Messages`}>
      {notices.length > 2 && (
        <Button className={styles.all} onClick={() => editor.notices.setState({ notices: [] })}>
          {t`Dismiss all`}
        </Button>
      )}
      {notices.map((notice) => (
        <NoticeCard key={notice.id} notice={notice} characters={characters} />
      ))}
      <JobCard />
    </section>
  );
}

/** A notice closes after the time needed to read the `characters` of all notices. */
function NoticeCard({ notice, characters }: { notice: Notice; characters: number }): JSX.Element {
  const editor = useEditor();
  const { id, tone, file, offer } = notice;
  const [hovered, setHovered] = useState(false);
  const stays = tone === 'error' || offer !== undefined || hovered;
  const [milliseconds] = useState(READING_MILLISECONDS + MILLISECONDS_PER_CHARACTER * characters);
  useEffect(() => {
    if (stays) return;
    const timer = setTimeout(() => dismiss(editor, id), milliseconds);
    return () => clearTimeout(timer);
  }, [editor, id, stays, milliseconds]);

  const Icon = ICONS[tone];
  const accept = (): void => {
    dismiss(editor, id);
    offer?.run();
  };
  return (
    <div
      role={tone === 'error' ? 'alert' : 'status'}
      className={styles.card}
      data-tone={tone}
      onPointerEnter={() => setHovered(true)}
      onPointerLeave={() => setHovered(false)}
    >
      <Icon size={15} className={styles.icon} aria-hidden />
      <div className={styles.words}>
        {file && <strong>{file}</strong>}
        {say(notice.text)}
      </div>
      {offer && <Button onClick={accept}>{say(offer.label)}</Button>}
      <IconButton icon={X} label={t`Dismiss`} onClick={() => dismiss(editor, id)} />
    </div>
  );
}
