export { Button, CopyButton } from "./Button";
export { Dialog } from "./Dialog";
export { download } from "./download";
export { Checkbox, NumberInput, Segmented, Select, TextArea } from "./inputs";
export { Menu } from "./Menu";
export { asSentence, NoticeView } from "./NoticeView";
export { Panel } from "./Panel";
export { TaskProgress } from "./TaskProgress";
