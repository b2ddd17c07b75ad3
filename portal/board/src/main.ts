// Starts the board once its messages have come.

import { loadMessages } from "./language/load";

void loadMessages().then(() => import("./start"));
