### Traduit par un modèle de langage. Les corrections sont bienvenues.

## A review's explanations

hub-it-gives-stalemate = Cela fait pat
hub-it-allows-mate-with = Cela permet le mat par { $move }
hub-it-allows-mate-in = Cela permet un mat en { $count }, en commençant par { $move }
hub-it-misses-mate-with = Cela manque le mat par { $move }
hub-it-misses-mate-in = Cela manque un mat en { $count }, en commençant par { $move }
hub-it-fails-to-take = Cela omet de reprendre par { $move }
hub-it-allows-move-which = Cela permet { $move }, qui { $text }
hub-it-misses-moves-which = Cela manque { $moves }, qui { $text }
hub-it-loses-the-pawn = Cela perd le pion { $square } sur { $move }
hub-it-hangs-text-on = Cela laisse { $text } en prise en { $square } : { $move }
hub-it-loses-material-after = Cela perd du matériel après { $moves }
hub-wins-material = gagne du matériel
hub-wins-a-pawn = gagne un pion
hub-wins-a-knight = gagne un cavalier
hub-wins-a-bishop = gagne un fou
hub-wins-a-rook = gagne une tour
hub-wins-a-queen = gagne une dame
hub-forks-textfirst-and-textsecond = prend en fourchette { $textFirst } et { $textSecond }
hub-skewers-textfirst-and-textsecond = prend en enfilade { $textFirst } et { $textSecond }
hub-forks-text = prend en fourchette { $text }
hub-skewers-text = prend en enfilade { $text }
hub-pins-textfront-to-textback = cloue { $textFront } sur { $textBack }
hub-the-pawn = le pion
hub-the-knight = le cavalier
hub-the-bishop = le fou
hub-the-rook = la tour
hub-the-queen = la dame
hub-the-king = le roi
hub-two-pawns = deux pions
hub-two-knights = deux cavaliers
hub-two-bishops = deux fous
hub-two-rooks = deux tours
hub-two-queens = deux dames

## Reports

hub-opening = Ouverture
hub-middlegame = Milieu de partie
hub-endgame = Finale
hub-white = Blancs
hub-black = Noirs
hub-with-time = Avec du temps
hub-in-time-trouble = En zeitnot
hub-from-a-position = Depuis une position
hub-no-game-has-a = aucune partie n’a de joueur de ce nom
hub-that-may-be-names = cela peut être { $names } : précisez le nom
hub-the-hub-is-busy = le hub est occupé par d’autres rapports ; réessayez sous peu
hub-allows-mate = Permet le mat
hub-misses-mate = Manque le mat
hub-hangs-a-piece = Laisse une pièce en prise
hub-allows-a-fork = Permet une fourchette
hub-allows-a-pin-or = Permet un clouage ou une enfilade
hub-loses-material = Perd du matériel
hub-misses-a-win-of = Manque un gain de matériel
hub-gives-stalemate = Fait pat

## Rooms and rated games

hub-there-is-no-such = ce salon n’existe pas ; son lien a peut-être expiré
hub-this-address-has-opened = cette adresse a ouvert trop de salons ; attendez dix minutes
hub-this-hub-has-no = ce hub n’a pas de salon libre ; réessayez plus tard
hub-this-room-has-all = ce salon n’accepte plus de spectateurs
hub-you-hold-no-seat = vous n’avez pas de place dans ce salon
hub-the-game-is-over = la partie est terminée
hub-both-players-have-moved = les deux joueurs ont joué
hub-the-game-has-not = la partie n’a pas commencé
hub-your-opponent-has-not = votre adversaire n’est pas absent depuis assez longtemps
hub-it-is-your-opponents = c’est à votre adversaire de jouer
hub-that-move-is-illegal = ce coup est illégal
hub-the-game-is-not = la partie n’est pas terminée
hub-your-opponent-has-left = votre adversaire est parti
hub-the-rooms-hub-cannot = le hub du salon est injoignable ; réessayez sous peu
hub-another-socket-has-your = une autre connexion a votre place, et personne d’autre ne peut regarder
hub-rated-games-need-a = les parties classées demandent votre propre jeton de joueur
hub-nobody-else-in-your = personne d’autre dans votre club ne porte ce nom
hub-several-players-have-that = plusieurs joueurs portent ce nom ; laissez-les vous défier

## Searches

hub-the-tokens-node-is = le nœud du jeton est hors ligne
hub-the-tokens-node-has = le nœud du jeton a été révoqué ou supprimé : voyez avec qui vous a donné le jeton
hub-no-node-is-serving = aucun nœud ne sert le pool
hub-the-pool-is-paused = le propriétaire du nœud a suspendu le pool : { $text }
hub-no-connected-node-offers = aucun nœud connecté n’offre le moteur `{ $engine }` à ce jeton
hub-todays-pool-budget-is = le temps de pool du jour est épuisé ; il revient à { $time }
hub-this-tokens-daily-time = la limite quotidienne de ce jeton est atteinte ; elle repart à { $time }
hub-too-many-searches-are = trop de recherches attendent ; réessayez sous peu
hub-no-node-became-free = aucun nœud ne s’est libéré à temps ; réessayez sous peu
hub-the-node-went-offline = le nœud s’est déconnecté pendant la recherche, et aucun autre ne peut la reprendre
hub-the-engine-crashed-or = le moteur a planté ou s’est bloqué deux fois sur cette position : elle n’est pas retentée
hub-the-engine-chose-an = le moteur a choisi un coup illégal dans cette position, et un second essai a aussi échoué
hub-every-node-that-was = aucun des nœuds essayés n’a terminé la recherche
hub-an-administrator-of-the = un administrateur du hub a arrêté cette recherche
hub-there-is-no-analysis = il n’y a pas d’analyse tant que vous avez une partie en cours
hub-this-hub-needs-a = ce hub demande un jeton
hub-this-hub-does-not = ce hub ne connaît pas le jeton
hub-the-token-has-expired = le jeton a expiré
hub-the-token-or-its = le jeton ou son nœud a été révoqué
hub-todays-search-time-is = le temps de calcul du jour est épuisé

## Jobs and the library

hub-jobs-and-the-library = les tâches et la bibliothèque demandent un jeton de joueur
hub-too-many-wrong-tokens = trop de jetons faux depuis cette adresse ; attendez dix minutes
hub-the-file-cannot-be = le fichier est illisible : { $text }
hub-the-hub-is-busy-reading = le hub lit d’autres fichiers ; réessayez sous peu
hub-this-hub-runs-no = ce hub n’exécute pas de tâches (MAX_JOBS)
hub-an-operators-tokens-may = les jetons d’un opérateur peuvent garder { $count } tâches (MAX_JOBS) : supprimez-en d’abord une
hub-an-operators-jobs-may = les tâches d’un opérateur peuvent occuper { $limit } Mo (JOB_STORAGE_MB), et avec celle-ci ce serait au moins { $size } : supprimez-en une ou envoyez un fichier plus petit
hub-a-file-may-have = un fichier peut faire { $limit } Mio : compressez-le ou divisez-le
hub-a-repertoire-may-have = un répertoire peut faire { $limit } Mio
hub-it-unpacks-to-over = décompressé, il dépasse { $limit } Mio : divisez-le
hub-the-file-did-not = le fichier n’est pas arrivé en entier
hub-a-date-is-written = une date s’écrit 2024, 2024-03 ou 2024-03-09
hub-a-name-needs-a = un nom demande une lettre ou un chiffre
hub-a-token-may-have = un jeton peut avoir { $count } noms
hub-a-standing-tree-runs = un arbre permanent ne tourne que sur des nœuds inactifs
hub-todays-pool-budget-is-spent = le temps de pool du jour est épuisé : elle ne tourne que sur des nœuds inactifs
hub-no-connected-node-offers-text = aucun nœud connecté n’offre { $text }
hub-a-full-strength-engine = un moteur à pleine force
hub-there-is-no-such-link = ce lien n’existe pas : il a peut-être été retiré
hub-there-is-no-such-thing = cela n’existe pas
hub-the-hub-failed-its = le hub a échoué ; son journal en donne la cause
hub-too-many-attempts-try = trop de tentatives : réessayez dans { $seconds } s
hub-a-game-may-have = une partie compte au plus { $limit } demi-coups
hub-this-is-not-a = ceci n’est pas un FEN : { $cause }
hub-a-pawn-is-on = un pion est sur la première ou la dernière rangée
hub-no-legal-move-could = aucun coup légal n’a pu mener à cet échec
hub-the-text-king-is = il manque le roi ({ $text })

## A node's standing

hub-serving-the-pool-on = Sert le pool, à l’essai : ses premiers résultats sont tous rejoués
hub-serving-the-pool = Sert le pool
hub-in-the-pool-but = Dans le pool, mais inactif. { $text }
hub-its-pool-switch-on = Son interrupteur de pool sur le hub est coupé : il ne sert que ses propres jetons
hub-node-pool-is-off = NODE_POOL est désactivé sur le nœud : il ne sert que ses propres jetons
hub-paused-on-the-node = Suspendu sur le nœud : { $text }
hub-its-tab-is-asleep = son onglet est en veille
hub-it-is-on-battery = il est sur batterie
hub-suspended-from-the-pool = Suspendu du pool jusqu’à { $time }. Le portail dit pourquoi ; l’usage privé continue
hub-banned-from-the-pool = Banni du pool. Un administrateur peut lever cela ; l’usage privé continue
hub-unhealthy-so-out-of = Défaillant, donc hors du pool jusqu’à { $time }. Dernier échec : { $cause }
hub-too-slow-for-the = Trop lent pour le pool lors de ses épreuves ; il est réessayé chaque heure
hub-its-engines-are-being = Ses moteurs sont comparés à ceux de confiance du hub
hub-waiting-for-replays-of = Attend que ses résultats soient rejoués avant de recevoir plus de travail
hub-no-trusted-node-is = Aucun nœud de confiance n’est dans le pool : aucun moteur ne peut être vérifié
hub-none-of-its-engines = Aucun de ses moteurs n’est identique à un de ceux que le pool accepte : { $builds }
hub-answering-challenges = Répond aux épreuves
hub-it-will-be-challenged = Il sera mis à l’épreuve quand le nœud rejoindra le pool
hub-it-answered-a-challenge = Il a répondu à une épreuve autrement que le moteur de confiance du même nom : il ne reçoit que du travail privé
hub-this-build-does-not = Cette version ne donne pas deux fois la même réponse : elle ne peut pas être vérifiée
hub-no-trusted-node-runs = Aucun nœud de confiance n’a ce moteur : il ne reçoit que du travail privé
hub-the-hub-trusts-it = Le hub lui fait confiance : ses résultats ne sont pas rejoués
hub-a-sample-of-its = Un échantillon de ses résultats de pool est rejoué
hub-this-ends-once-its = Cela prend fin dès que ses premiers résultats de pool ont été confirmés
hub-an-administrator-banned-it = Un administrateur l’a banni du pool
hub-an-administrator-banned-its = Un administrateur a banni son opérateur du pool
hub-text-it-may-rejoin = { $text }. Il pourra revenir dans le pool à { $time }
hub-a-replay-proved-one = Un contrôle a prouvé qu’un de ses résultats était faux
hub-an-administrator-decided-this = Un administrateur en a décidé ainsi

## The portal's forms

hub-the-name-or-the = le nom ou le mot de passe est faux
hub-this-link-has-been = ce lien a servi ou a expiré : demandez-en un autre
hub-this-is-not-your = ce n’est pas votre mot de passe
hub-this-is-not-your-name = ce n’est pas votre nom
hub-a-password-has-least = un mot de passe compte { $least } à { $most } caractères
hub-enter-a-whole-number = saisissez un nombre entier
hub-enter-a-number-from = saisissez un nombre de { $least } à { $most }
hub-enter-a-date-as = saisissez une date sous la forme année-mois-jour, comme 2030-06-30
hub-this-day-has-passed = ce jour est passé
hub-a-token-needs-a = un jeton demande un nœud, le pool ou les deux
hub-this-is-for-the = ceci est réservé aux administrateurs du hub
hub-an-administrator-has-disabled = un administrateur a désactivé ce compte
hub-you-are-the-only = vous êtes le seul administrateur : promouvez d’abord quelqu’un d’autre
hub-this-form-is-out = ce formulaire est périmé, ou les cookies sont désactivés : revenez, rechargez la page et réessayez

## The states of a job

hub-queued = en file
hub-running = en cours
hub-paused = suspendue
hub-done = terminée
hub-failed = échouée
hub-cancelled = annulée

## The solvers

hub-the-grid-has-found = la grille a { $found } cases et devrait en avoir { $wanted }
hub-there-is-no-grid = il n’y a pas de grille
hub-the-grid-may-have = la grille peut avoir { $rows } lignes et { $columns } colonnes
hub-row-row-has-count = la ligne { $row } a { $count } cases, mais la ligne 1 en a { $width }
hub-row-row-column-column = la ligne { $row }, colonne { $column } contient { $sign }, qui n’y est pas permis
hub-there-are-count-tiles = il y a { $count } tuiles ; donnez-en 9 ou 16, avec 0 ou un point pour le trou
hub-the-tile-tile-is = la tuile { $tile } figure deux fois
hub-the-maze-needs-one = le labyrinthe demande un { $sign } et en a { $count }
hub-x-has-first-marks = X a { $first } marques et O en a { $second }, mais ils jouent à tour de rôle
hub-play-has-gone-on = le jeu a continué après la victoire
hub-column-column-has-a = la colonne { $column } a un jeton au-dessus d’une case vide
hub-say-how-many-mines = indiquez combien de mines restent, dans une ligne comme `mines 10`
hub-the-number-in-row = le { $number } en ligne { $row }, colonne { $column } ne s’accorde pas avec ses voisines
hub-no-arrangement-of-the = aucune disposition des mines restantes ne convient aux nombres
hub-row-row-has-the = la ligne { $row } contient deux fois le chiffre { $digit }
hub-column-column-has-the = la colonne { $column } contient deux fois le chiffre { $digit }
hub-box-box-has-the = le bloc { $box } contient deux fois le chiffre { $digit }
hub-give-the-words-after = donnez les mots après la grille et une ligne vide
