import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { formatName } from '../i18n/format.ts';
import { createTranslator } from '../i18n/translator.ts';
import { type Profile, readPrivateProfile, savePrivateProfile, saveProfile, useProfile } from '../session/profile.ts';
import { Field } from './field.tsx';
import { useAction } from './use-action.tsx';

const t = createTranslator('shell');

interface NameFormProps {
  /** The label of the submit button. */
  action: string;
  asksDescription?: boolean;
  /** Hides the button until a field has changed. */
  needsChange?: boolean;
  /** For a party or a group: the profile is saved apart from the public one. */
  isPrivate?: boolean;
  /** An error that this throws is shown. Otherwise the profile is saved. */
  onSubmit(profile: Profile): Promise<unknown>;
}

export function NameForm({ action, asksDescription, needsChange, isPrivate, onSubmit }: NameFormProps): VNode {
  // A field that has not been edited follows the server's record, which may arrive after the first render.
  const [edits, setEdits] = useState<Partial<Profile>>({});
  const publicProfile = useProfile();
  const saved = (isPrivate && readPrivateProfile()) || publicProfile;
  const profile = { ...saved, ...edits };
  const isChanged = profile.name !== saved.name || profile.description !== saved.description;
  const { run, isBusy, errorNotice } = useAction();

  function handleSubmit(event: Event): void {
    event.preventDefault();
    void run(async () => {
      await onSubmit(profile);
      if (isPrivate) savePrivateProfile(profile);
      else saveProfile(profile);
      setEdits({});
    });
  }

  return (
    <form class="stack" onSubmit={handleSubmit}>
      <Field
        label={t('nameLabel')}
        value={edits.name ?? formatName(saved.name)}
        onValue={(name) => setEdits({ ...edits, name })}
      />
      {asksDescription && (
        <Field
          label={t('descriptionLabel')}
          placeholder={t('descriptionPlaceholder')}
          value={profile.description}
          onValue={(description) => setEdits({ ...edits, description })}
        />
      )}
      {errorNotice}
      {(isChanged || !needsChange) && (
        <button type="submit" class="primary" aria-disabled={isBusy}>
          {action}
        </button>
      )}
    </form>
  );
}
