import { openDialog } from "./dialog.js";
import { segmentField, selectField, switchField } from "./fields.js";
import { toast } from "./notices.js";
import { redrawPage } from "./router.js";
import {
  ALERT_KINDS,
  canNotify,
  changeSettings,
  followOtherTabs,
  isNotifying,
  settings,
  switchNotifications,
} from "./settings.js";
import { currentLanguage, languageName, languages, loadLanguage, t } from "./text.js";

/** @type {HTMLDialogElement | null} */
let dialog = null;

/** Keeps this tab's language, and its settings dialog if that is open, in step with other tabs. */
export function followSettings() {
  followOtherTabs(showChangedSettings);
}

async function showChangedSettings() {
  const language = currentLanguage();
  await loadLanguage();
  // The player may have closed the dialog, or left the page, while the language was loading.
  const wasOpen = dialog?.isConnected;
  if (currentLanguage() !== language) await redrawPage();
  dialog?.remove();
  if (wasOpen) openSettings();
}

export function openSettings() {
  const themes = ["auto", "light", "dark"].map((value) => ({ value, label: t(`theme.${value}`) }));
  const languageChoices = [
    { value: "auto", label: t("language.auto") },
    ...languages().map((value) => ({ value, label: languageName(value) })),
  ];
  const speeds = ["slow", "normal", "fast"].map((value) => ({ value, label: t(`speed.${value}`) }));
  dialog = openDialog(t("settings"), [
    selectField(t("theme"), themes, settings.theme, (theme) => changeSettings({ theme })),
    selectField(t("language"), languageChoices, settings.language, switchLanguage),
    segmentField(t("speed"), speeds, settings.speed, (speed) => changeSettings({ speed })),
    switchField(t("four_colours"), settings.fourColours, ({ checked }) =>
      changeSettings({ fourColours: checked }),
    ),
    switchField(t("one_tap"), settings.oneTap, ({ checked }) =>
      changeSettings({ oneTap: checked }),
    ),
    switchField(t("auto_play"), settings.autoPlay, ({ checked }) =>
      changeSettings({ autoPlay: checked }),
    ),
    switchField(t("sounds"), settings.sound, ({ checked }) => changeSettings({ sound: checked })),
    ...(canNotify() ? notificationFields() : []),
  ]);
}

/** @param {string} language */
function switchLanguage(language) {
  changeSettings({ language });
  showChangedSettings();
}

/** Builds the switch for notifications and, while that is on, one for each kind. */
function notificationFields() {
  /** @param {string} kind @param {boolean} wanted */
  const switchKind = (kind, wanted) => {
    const others = settings.mutedKinds.filter((each) => each !== kind);
    changeSettings({ mutedKinds: wanted ? others : [...others, kind] });
  };
  const kinds = ALERT_KINDS.map((kind) =>
    switchField(t(`notify.${kind}`), !settings.mutedKinds.includes(kind), ({ checked }) =>
      switchKind(kind, checked),
    ),
  );
  for (const field of kinds) field.classList.add("nested");
  const all = switchField(t("notify"), isNotifying(), async (box) => {
    const wanted = box.checked;
    await switchNotifications(wanted);
    box.checked = isNotifying();
    if (wanted && !box.checked) toast(t("notify.blocked"));
    if (box.checked) all.after(...kinds);
    else for (const field of kinds) field.remove();
  });
  return isNotifying() ? [all, ...kinds] : [all];
}
