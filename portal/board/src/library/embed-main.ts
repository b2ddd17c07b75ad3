// Starts the embedded board once its messages have come.

import { loadMessages } from "../language/load";

void loadMessages().then(() => import("./embed"));
