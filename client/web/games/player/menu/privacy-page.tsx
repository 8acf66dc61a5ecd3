import './menu.css';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { Page } from '../../../engine/shell/page.tsx';
import { DeleteDialog } from './delete-dialog.tsx';
import { playerRecord } from './record.ts';

const t = createTranslator('privacy');

export function PrivacyPage(): VNode {
  const [isDeleting, setDeleting] = useState(false);
  const keepDays = playerRecord.use()?.policy.keepDays;
  return (
    <Page title={t('title')} class="stack privacy">
      <h1>{t('title')}</h1>
      <p>{t('summary')}</p>

      <h2>{t('serverHeading')}</h2>
      <ul>
        <li>{t('serverProfile')}</li>
        <li>{t('serverResults')}</li>
        <li>{t('serverMazes')}</li>
        <li>{t('serverGroups')}</li>
      </ul>
      <p>{t('retention')}</p>
      {keepDays && <p>{t('keepDays', { days: keepDays })}</p>}

      <h2>{t('browserHeading')}</h2>
      <ul>
        <li>{t('browserToken')}</li>
        <li>{t('browserData')}</li>
        <li>{t('browserOthers')}</li>
      </ul>

      <h2>{t('deleteHeading')}</h2>
      <p>{t('deleteScope')}</p>
      <p>{t('deleteException')}</p>
      <button type="button" class="danger" onClick={() => setDeleting(true)}>
        {t('deleteData')}
      </button>
      {isDeleting && <DeleteDialog onClose={() => setDeleting(false)} />}
    </Page>
  );
}
