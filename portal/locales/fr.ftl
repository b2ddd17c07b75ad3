### Traduit par un modèle de langage. Les corrections sont bienvenues.

## ui/chart

searches = Recherches
cpu-time = Temps de calcul
positions-searched = Positions examinées
no-searches-in-the = Aucune recherche ces 30 derniers jours.
searches-a-day = Recherches par jour
cpu-time-a-day = Temps de calcul par jour
peak-amount = pic { $amount }
today = Aujourd’hui
left-left-of-whole = Il reste { $left } sur { $whole } aujourd’hui
given-daily = Accordé chaque jour
earned-by-nodes = Gagné par les nœuds
used-today = Utilisé aujourd’hui
resets = Remise à zéro

## ui/format

months = janv. févr. mars avr. mai juin juil. août sept. oct. nov. déc.
day-of-month = { $day } { $month }
under-a-minute = moins d’une minute
just-now = à l’instant
time-ahead = dans { $time }
time-ago = il y a { $time }

## ui/layout

skip-to-the-content = Aller au contenu
sign-out = Déconnexion
sign-in = Se connecter
language = Langue
nodes = Nœuds
tokens = Jetons
jobs = Tâches
account = Compte
admin = Admin
portal = Portail
this-page-has-stopped = Cette page ne se met plus à jour. Rechargez-la.
saved = Enregistré.
revoked-anything-that-was = Révoqué. Tout ce qui l’utilisait a été coupé.
deleted = Supprimé.
ended = Arrêté.
blocked-that-address-now = Bloqué. Cette adresse a désormais besoin d’un jeton pour analyser.
signed-out = Déconnecté.
your-password-is-set = Votre mot de passe est défini. Les autres navigateurs sont déconnectés.
your-account-and-everything = Votre compte et tout son contenu sont supprimés.
you-cancelled-at-lichess = Vous avez annulé chez Lichess : vous n’êtes pas connecté.
board = Échiquier
privacy = Confidentialité
terms = Conditions
model-made = Les traductions ont été faites par un modèle de langage. Les corrections sont bienvenues.

## ui/table

actions = Actions
search = Chercher
show-everything = Tout afficher
nothing-matches = Aucun résultat
check-the-spelling-or = Vérifiez l’orthographe ou essayez une partie du nom.
range = { $first } à { $last } sur { $total }
previous = Précédent
next = Suivant

## ui/widgets

this-names-the-hub = Ceci désigne le hub par une adresse qui ne marche que sur son propre ordinateur. Pour d’autres appareils, lancez le hub avec HOST et PUBLIC_ORIGIN, puis recommencez.
copied = Copié
selected = Sélectionné
copy = Copier

## pages/account

your-pool-time-where = Votre temps de pool, vos connexions et vos données.
your-nodes-are-banned = Vos nœuds sont bannis du pool. L’usage privé continue.
get-a-pool-token = Obtenir un jeton de pool
pool-token = Jeton de pool
pool-time = Temps de pool
this-browser = Ce navigateur
lichess-account = Compte Lichess
browser = Navigateur
since = Depuis
sign-ins = Connexions
delete = Supprimer
key = Clé
created = Création
with-a-key-a = Avec une clé, un script peut faire tout ce que font ces pages.
create-key = Créer une clé
what-the-key-is = À quoi sert la clé
api-keys = Clés d’API
current-password = Mot de passe actuel
with-a-password-you = Avec un mot de passe, vous pouvez aussi vous connecter sans Lichess.
password = Mot de passe
set-password = Définir le mot de passe
your-nodes-and-tokens = Vos nœuds et jetons s’arrêtent aussitôt, et toutes vos données sont supprimées. C’est irréversible.
type-your-name-to = Saisissez votre nom pour confirmer
export-as-json = Exporter en JSON
delete-your-account = Supprimer votre compte
delete-account = Supprimer le compte
your-data = Vos données

## pages/activity

token = Jeton
running = En cours
waiting = En attente
end = Arrêter
for = Pour
state = État
engine = Moteur
age = Âge
nothing-is-being-searched = Aucune recherche en cours
searches-appear-here-with = Les recherches apparaissent ici avec leur demandeur, mais jamais la position.
search-by-name-id = Chercher par nom, identifiant ou moteur
running-running-and-waiting = { $running } en cours et { $waiting } en attente à l’ouverture de cette page.
refresh = Actualiser
silent-hubs =
    Il manque la réponse de { $count ->
        [one] { $count } hub
       *[other] { $count } hubs
    }.
blocked = Bloqué
who = Qui
all-cpu-time = Temps de calcul total
days-7 = 7 jours
days-30 = 30 jours
no-usage = Aucune utilisation
nobody-has-searched-in = Personne n’a cherché sur cette période.
the-50-heaviest-users = Les 50 plus gros utilisateurs. Les jours sont en UTC, et l’utilisation d’un invité n’est gardée que pour la journée.
usage = Utilisation
period = Période
block-one-under-searches = Bloquez-en un sous Recherches ou Utilisation. Son adresse aura alors besoin d’un jeton pour analyser.
guests = Invités
no-guest-is-blocked = Aucun invité n’est bloqué
unblock = Débloquer
guest = Invité
search-by-hashed-address = Chercher par adresse hachée
the-shared-token = Le jeton partagé
block = Bloquer

## pages/admin

overview = Aperçu
operators = Opérateurs
invitations = Invitations
log = Journal
administration = Administration
part-of-whole = { $part } sur { $whole }
nodes-connected = Nœuds connectés
nodes-in-the-pool = Nœuds dans le pool
slots-busy = Places occupées
searches-waiting = Recherches en attente
wait-for-a-slot = Attente d’une place
first-line = Première ligne
cache-hits = Succès du cache
failovers = Basculements
passed = Réussis
convicted = Fraudes prouvées
undecided = Indécis
none-because-no-trusted = Aucune, car aucun nœud de confiance n’est connecté. D’ici là, les bénévoles ne reçoivent pas de travail.
audits = Contrôles
builds-that-the-pool = Versions que le pool accepte
counts-begin-at-the = Les comptes partent du dernier démarrage du hub. Les temps sont des médianes des dernières recherches.
anyone = N’importe qui
administrator = Administrateur
withdraw = Retirer
until = Jusqu’au
no-open-invitations = Aucune invitation ouverte
an-invitation-is-a = Une invitation est un lien qui crée un compte, avec ou sans Lichess.
who-it-is-for = À qui elle s’adresse
only-administrators-see-this = Seuls les administrateurs voient ceci.
make-them-an-administrator = En faire un administrateur
invite-someone = Inviter quelqu’un
create-invitation = Créer l’invitation
anyone-with-a-lichess = Tout titulaire d’un compte Lichess peut s’inscrire
each-operator-gets-pool = Chaque opérateur reçoit du temps de pool chaque jour.
save = Enregistrer
people-can-join-only = On ne peut s’inscrire que sur invitation, car LICHESS_URL est désactivé.
sign-up = Inscription
did = Action
to = Objet
search-by-name-action = Chercher par nom, action ou identifiant

## pages/donate

donate-from-this-tab = Donner depuis cet onglet
while-this-page-is = Tant que cette page est ouverte, elle calcule pour le pool et vous rapporte du temps de pool. Ses résultats sont vérifiés comme ceux de tout nœud.
what-all-your-tabs = Ce que tous vos onglets ont donné

## pages/group

this-group = Ce groupe
all-tokens = les { $count }
the-tokens-found = Les jetons trouvés
found-tokens = les { $count } trouvés
count-tokens =
    { $count ->
        [one] { $count } jeton
       *[other] { $count } jetons
    }
each-that-is-not = Chaque jeton non révoqué reçoit un nouveau secret, à imprimer ou exporter. Les anciens s’arrêtent aussitôt.
they-stop-at-once = Ils s’arrêtent aussitôt et pour de bon. Leur utilisation reste.
they-stop-at-once-and = Ils s’arrêtent aussitôt, et leur utilisation, leurs tâches et leurs parties sont supprimées.
reissue-which = Réémettre { $which }
revoke-which = Révoquer { $which }
delete-which = Supprimer { $which }
their-settings-differ-these = Leurs réglages diffèrent. Voici ceux de « { $label } », et enregistrer les donne à tous.
shared-settings = Réglages communs
save-for-which = Enregistrer pour { $which }

## pages/install

the-token-that-this = Le jeton remplacé cesse de fonctionner : { $when }.
paste-one-line = 1. Collez une ligne
build-the-program = 1. Compilez le programme
with-the-program-installed = Avec le programme installé
go-to-the-node = Aller au nœud
these-commands-hold-its = Ces commandes contiennent son jeton, qui n’est affiché que cette fois.
see-it-connect = 2. Voyez-le se connecter
create-a-token-for = Créer un jeton pour lui
connected-link-and-start = Connecté. { $link } et commencer à analyser.
waiting-for-the-node = En attente de la connexion du nœud…
it-downloads-the-node = Elle télécharge le nœud, le vérifie, enregistre ses réglages, récupère le Stockfish du pool et demande s’il doit démarrer avec la machine.
for-a-shell = Pour un shell
for-platforms = Pour { $platforms }.
on-windows = Sous Windows
for-powershell = Pour PowerShell
this-hub-has-no = Ce hub n’a aucun programme à distribuer. Avec Rust installé, lancez ceci dans une copie des sources d’Outpost, puis démarrez-le d’une des façons ci-dessous.
install = Installer
it-saves-the-settings = Il enregistre les réglages et tourne jusqu’à la fermeture de la fenêtre.
in-a-terminal = Dans un terminal
as-a-systemd-service = Comme service systemd
for-linux-it-starts = Pour Linux. Il démarre avec l’ordinateur.
in-powershell = Dans PowerShell
with-docker = Avec Docker
it-brings-stockfish-with = Il apporte Stockfish.
just-the-address-and = Juste l’adresse et le jeton

## pages/issued

qr-code-title = Code QR : { $title }
this-hubs-board = L’échiquier de ce hub
scan-it-or-open = Scannez-le ou ouvrez le lien dans un navigateur.
daisychess-apps = Applications DaisyChess
scan-it-on-a = Scannez-le sur un téléphone qui a l’application. Les applications demandent un hub en https.
for-the-command-line = Pour la ligne de commande, un logiciel d’échecs ou Lichess, donnez-le à « outpost login ».
this-token-is-shown = Ce jeton n’est affiché que cette fois. S’il est perdu, réémettez-le.
use-it-in-this = L’utiliser dans ce navigateur
done = Terminé
the-token = Le jeton
tokens-shown-once =
    { $count ->
        [one] { $count } jeton
       *[other] { $count } jetons
    }, à voir cette fois seulement. Imprimez ou exportez avant de partir.
export-csv = Exporter en CSV
print = Imprimer
your-api-key = Votre clé d’API
it-can-do-all = Elle peut tout ce que vous pouvez, et n’est affichée que cette fois.
the-key = La clé
api-key = Clé d’API
try-it = L’essayer
example = Exemple
it-works-once-until = Il fonctionne une fois, jusqu’au { $date }, et n’est affiché que cette fois.
back = Retour
send-this-link = Envoyez ce lien
link = Lien
qr-code-of-the = Code QR du lien
until-date = Jusqu’au { $date }
setup-link = Lien de configuration

## pages/jobs

what-your-tokens-have = Ce que vos jetons ont confié au hub. Seuls leurs titulaires peuvent lire les résultats.
no-jobs-yet = Pas encore de tâches
a-tokens-holder-starts = Le titulaire d’un jeton en lance une dans la bibliothèque de l’échiquier.
jobs-appear-here-with = Les tâches apparaissent ici avec leur taille et leur coût, mais jamais leurs parties.
no-job-is-unfinished = Aucune tâche n’est inachevée
it-cannot-be-resumed = Elle ne pourra pas reprendre. Ce qui est fini reste.
end-job = Arrêter la tâche
job = Tâche
positions = Positions
added = Ajout
search-by-name-state = Chercher par nom, état ou identifiant
no-operator = Aucun opérateur

## pages/legal

what-the-hub-keeps = Ce que le hub conserve
your-name-and-your = Votre nom, et votre identifiant Lichess ou un hachage de votre mot de passe. Votre nom est demandé à Lichess une fois à chaque connexion, puis son jeton est révoqué.
for-each-browser-that = Pour chaque navigateur connecté : la date et le type de navigateur, pendant 30 jours.
the-names-and-settings = Les noms et réglages de vos nœuds, jetons et clés d’API, avec des hachages de leurs secrets, et la dernière connexion de chaque nœud.
searches-and-cpu-time = Les recherches et le temps de calcul par jour, et un journal des modifications, pendant 400 jours.
if-one-of-your = Si un de vos nœuds est pris en faute : la position et les deux réponses.
whose-node-did-how = Quel nœud a fait quelle part de votre travail de pool, pendant deux jours, pour vous rembourser s’il s’avère faux.
for-guests-that-days = Pour les invités : l’utilisation du jour, sous un hachage salé de leur adresse réseau. Ce hachage est gardé plus longtemps si un administrateur le bloque ou arrête une de ses recherches.
the-answer-to-each = La réponse à chaque formulaire pendant dix minutes, chiffrée avec une clé que seul votre navigateur détient.
what-happens-to-positions = Ce que deviennent les positions
the-node-that-searches = Le nœud qui examine une position la voit, mais ne sait pas qui l’a demandée. Dans le pool, ce nœud peut être celui d’un inconnu.
results-are-stored-until = Les résultats sont conservés jusqu’à ce que la place manque. Un résultat du pool qu’un nœud de confiance a calculé ou refait est servi à tous, sans trace du demandeur. Celui d’un nœud privé est réservé aux jetons qui peuvent utiliser ce nœud, et tout autre au jeton qui l’a demandé. Supprimer ce nœud, ce jeton ou leur compte le supprime.
a-pool-result-that = Un résultat du pool en attente de vérification est gardé avec sa position, une semaine au plus.
reviews-that-an-app = Les bilans qu’une application envoie sont conservés. Les positions et adresses réseau ne sont jamais journalisées.
a-jobs-games-results = Les parties, résultats et liens d’une tâche sont gardés jusqu’à la suppression de celle-ci, de son jeton ou de leur compte, tout comme les noms sous lesquels joue le titulaire d’un jeton. Seul ce jeton peut les lire et les exporter, sauf s’il les partage. Son opérateur voit le nom, la taille et le coût d’une tâche.
a-game-with-a = Une partie entre amis est gardée jusqu’à la fermeture de son salon, et quiconque a son lien peut la regarder.
a-rated-game-goes = Une partie classée va dans la bibliothèque des deux joueurs, et les autres jetons de leurs opérateurs peuvent la regarder. Les libellés et cotes des joueurs figurent dans les recherches de partie et leurs classements.
a-photo-of-a = La photo d’une position va de votre navigateur à Anthropic avec votre propre clé, et seulement à votre demande. Le hub ne voit ni l’une ni l’autre.
cookies = Cookies
one-signs-you-in = L’un vous connecte et protège les formulaires. Un autre dure dix minutes pendant que vous êtes chez Lichess. Un troisième retient la langue, si vous en choisissez une. Il n’y a aucun pistage.
what-you-can-do = Ce que vous pouvez faire
your-account-page-exports = La page de votre compte exporte vos données et les supprime aussitôt et pour de bon. Les sauvegardes antérieures restent chez qui gère ce hub.
this-hubs-administrators-can = Les administrateurs de ce hub voient votre nom, vos nœuds, votre utilisation et lesquels de vos jetons cherchent ou ont des tâches. Le portail ne leur montre aucune de vos positions, sauf comme preuve contre un nœud.
using-engines = Utiliser des moteurs
do-not-use-them = Ne les utilisez pas pour tricher dans une partie en cours.
you-answer-for-the = Vous répondez des jetons que vous distribuez. Ensemble, ils dépensent votre temps de pool.
lending-engines = Prêter des moteurs
run-nodes-only-on = Ne lancez des nœuds que sur des ordinateurs que vous avez le droit d’y consacrer.
pool-results-are-replayed = Les résultats du pool sont rejoués. Un nœud pris en faute quitte le pool pour 24 heures, et une troisième faute en bannit tous vos nœuds. L’usage privé continue.
this-hub = Ce hub
it-comes-with-no = Il est fourni sans garantie et peut s’arrêter à tout moment. Ses administrateurs peuvent désactiver tout compte.
outpost-is-free-software = Outpost est un logiciel libre sous la licence publique générale GNU, version 3 ou ultérieure.

## pages/node

built-in = Intégré
the-hubs-own-node = Le nœud du hub est toujours de confiance. LOCAL_NODE=off le retire.
all-nodes = Tous les nœuds
operator = Opérateur
what-it-has-done = Ce qu’il a fait
games-and-positions =
    { $games ->
        [one] { $games } partie
       *[other] { $games } parties
    } et { $positions ->
        [one] { $positions } position
       *[other] { $positions } positions
    }
percent-of-those-positions = { $percent } % de ces positions
given-to-the-pool = Donné au pool
helped-others-with = A aidé les autres pour
checked-or-trusted = Vérifié ou de confiance
used-privately = Usage privé
on-probation = À l’essai
good = Bonne
suspended = Suspendu
banned = Banni
load-on-cores =
    { $busy } sur { $slots ->
        [one] { $slots } place
       *[other] { $slots } places
    } en usage, sur { $cores ->
        [one] { $cores } cœur
       *[other] { $cores } cœurs
    }
pool = Pool
standing = Réputation
load = Charge
version = Version
last-contact = Dernier contact
old-token-ends = Fin de l’ancien jeton
old-tokens-end = Fin des anciens jetons
id = Identifiant
status = Statut
its-operator-is-disabled = Son opérateur est désactivé. Il se connectera seul une fois celui-ci réactivé.
it-has-not-connected = Il ne s’est pas encore connecté. Si sa commande est perdue, renouvelez son jeton pour en obtenir une autre.
it-is-not-connected = Il n’est pas connecté. Sur son ordinateur, « outpost-node check » dit pourquoi.
the-hub-runs-a = Le hub a une version plus récente. Mettez ce nœud à jour pour que le pool accepte toujours son moteur.
accepted = Accepté
private-only = Privé seulement
speed = Vitesse
the-pool-takes-builds = Le pool accepte { $builds }.
engines = Moteurs
node = Nœud
position = Position
moves = Coups
lines = Lignes
it-reported = Il a annoncé
replay-found = Le contrôle a trouvé
undone = Annulé
undo = Annuler
evidence-count = Preuves ({ $count })
a-trusted-node-repeated = Un nœud de confiance a refait deux fois chacune de ces recherches et a obtenu une autre réponse.
the-end-of-the = La fin de la recherche
pool-share = Part du pool (%)
how-many-of-its = Combien de ses places le pool peut occuper.
name = Nom
settings = Réglages
you-get-a-new = Vous recevez un nouveau jeton et de nouvelles commandes. Le jeton actuel vaut encore 24 heures, et les précédents gardent leur délai.
the-node-is-cut = Le nœud est coupé aussitôt et pour de bon, comme les jetons qui n’ont rien d’autre. Son historique reste.
the-node-is-cut-off = Le nœud est coupé et son historique supprimé.
rotate-its-token = Renouveler son jeton
rotate-token = Renouveler le jeton
revoke-it = Le révoquer
revoke-node = Révoquer le nœud
delete-it = Le supprimer
delete-node = Supprimer le nœud
access = Accès
its-results-are-no = Ses résultats ne sont plus rejoués, et il peut en condamner d’autres. Ne faites confiance qu’aux ordinateurs que vous contrôlez.
stop-trusting = Retirer la confiance
trust-it = Lui faire confiance
trust-node = Faire confiance au nœud
it-leaves-the-pool = Il quitte le pool pour 24 heures. L’usage privé continue.
it-leaves-the-pool-until = Il quitte le pool jusqu’à ce que vous le rétablissiez. L’usage privé continue.
its-operator-is-banned = Son opérateur est banni, ce qui l’exclut du pool. Levez le bannissement pour le réadmettre.
reinstate = Rétablir
suspend-it = Le suspendre
suspend-node = Suspendre le nœud
ban-it = Le bannir
ban-node = Bannir le nœud
trust-and-sanctions = Confiance et sanctions

## pages/nodes

add-node = Ajouter le nœud
the-computers-that-run = Les ordinateurs qui font tourner des moteurs pour vous et vos jetons.
any-computer-that-stays = Tout ordinateur qui reste allumé peut en être un. Il suffit d’un nom et d’une commande collée.
add-your-first-node = Ajoutez votre premier nœud
search-by-name-or = Chercher par nom ou identifiant
no-nodes-yet = Pas encore de nœuds
every-operators-nodes-appear = Les nœuds de tous les opérateurs apparaissent ici dès leur ajout.
search-nodes-and-operators = Chercher des nœuds et des opérateurs
such-as-study-desktop = Par exemple « Ordinateur du bureau ».
add-a-node = Ajouter un nœud
name-it-now-the = Nommez-le maintenant. La page suivante donne la commande à y coller.
others-searches-run-when = Les recherches des autres tournent en l’absence des vôtres et vous rapportent du temps de pool. Le nœud demande aussi NODE_POOL=on.
give-spare-time-to = Donner le temps libre au pool
connected = Connecté
offline = Hors ligne
revoked = Révoqué
slots-in-use = { $busy } sur { $slots } en usage
seen-when = Vu : { $when }
never-connected = Jamais connecté
private = Privé
in-the-pool = Dans le pool
no-pool-work = Sans travail de pool
away = Absent
trusted = De confiance
update-due = À mettre à jour
and-count-more = et { $count } de plus

## pages/operators

joined = Inscription
count-nodes =
    { $count ->
        [one] { $count } nœud
       *[other] { $count } nœuds
    }
set = Défini
none = Aucun
minutes-a-day = Minutes par jour
empty-the-hubs-default = Vide : la valeur par défaut du hub.
set-budget = Fixer le budget
show-in-the-log = Voir dans le journal
disabled = Désactivé
active = Actif
count-strikes =
    { $count ->
        [one] { $count } avertissement
       *[other] { $count } avertissements
    }
whoever-opens-the-link = Quiconque ouvre le lien dans la journée peut définir son mot de passe et se connecter en son nom.
reset-their-password = Réinitialiser son mot de passe
create-reset-link = Créer le lien de réinitialisation
demote-them = Le rétrograder
demote-operator = Rétrograder l’opérateur
they-stop-being-an = Cette personne cesse d’être administrateur.
promote-them = Le promouvoir
promote-operator = Promouvoir l’opérateur
they-become-an-administrator = Cette personne devient administrateur, comme vous.
unban-them = Lever son bannissement
unban-operator = Réadmettre l’opérateur
their-nodes-may-rejoin = Ses nœuds peuvent revenir dans le pool, et ses condamnations sont annulées.
ban-them = Le bannir
ban-operator = Bannir l’opérateur
all-their-nodes-new = Tous ses nœuds, même les nouveaux, quittent le pool. L’usage privé continue.
enable-them = L’activer
enable-operator = Activer l’opérateur
they-can-sign-in = Cette personne peut se reconnecter, et ses nœuds et jetons fonctionnent.
disable-them = Le désactiver
disable-operator = Désactiver l’opérateur
they-are-locked-out = Cette personne perd l’accès, ses jetons s’arrêtent aussitôt et ses nœuds attendent que vous la réactiviez.

## pages/public

go-to-your-nodes = Aller à vos nœuds
get-started = Commencer
strong-chess-engines-lent = De forts moteurs d’échecs, prêtés par le réseau
run-engines-on-one = Faites tourner des moteurs sur un ordinateur et utilisez-les depuis un autre. Gardez-les pour vous, partagez-les avec vos élèves ou donnez leur temps libre au pool.
open-the-board = Ouvrir l’échiquier
searches-at-once = Recherches à la fois
daily-pool-time = Temps de pool quotidien
the-pool-runs-builds = Le pool fait tourner { $builds }.
any-lichess-account-will = Tout compte Lichess convient. Le hub n’en apprend que le nom.
this-hub-is-by = Ce hub est sur invitation. Demandez un lien à qui le gère.
sign-in-label = 1. Connectez-vous
add-a-node-label = 2. Ajoutez un nœud
paste-one-command-on = Collez une commande sur n’importe quel ordinateur. Il se connecte vers l’extérieur : aucun port à ouvrir.
hand-out-tokens = 3. Distribuez des jetons
a-link-or-a = Un lien ou un code QR configure un navigateur ou un téléphone. Révoquez-le quand vous voulez.
the-pool = Le pool
not-allowed = Non autorisé
already-gone = Déjà disparu
not-found = Introuvable
that-did-not-work = Cela n’a pas marché
go-to-sign-in = Aller à la connexion

## pages/sign_in

new-here-signing-in = Nouveau ici ? Se connecter avec Lichess crée votre compte.
new-here-ask-whoever = Nouveau ici ? Demandez une invitation à qui gère ce hub.
forgotten-your-password-an = Mot de passe oublié ? Un administrateur peut vous envoyer un lien.
choose-a-password = Choisissez un mot de passe
this-link-works-once = Ce lien fonctionne une fois.
run-this-hub = Gérer ce hub
create-an-administrators-account = Créez un compte d’administrateur. Ce lien fonctionne une fois.
you-are-invited = Vous êtes invité
create-an-account-to = Créez un compte pour lancer des nœuds et distribuer des jetons.
create-account = Créer le compte
new-password = Nouveau mot de passe
at-least-10-characters = Au moins 10 caractères.
also-delete-keys =
    Supprimer aussi { $count ->
        [one] { $count } clé d’API
       *[other] { $count } clés d’API
    } du compte
a-key-works-without = Une clé fonctionne sans le mot de passe. Supprimez-les si quelqu’un d’autre a pu entrer.
continue-with-lichess = Continuer avec Lichess
or = ou

## pages/token

group = Groupe
last-day = Dernier jour
its-nodes-are-revoked = Ses nœuds sont révoqués ou supprimés. Il refonctionnera dès que vous lui donnerez un nœud ou le pool.
expired = Expiré
no-node = Aucun nœud
your-nodes-that-it = Vos nœuds qu’il peut utiliser
nodes-not-listed =
    Vous avez { $count ->
        [one] { $count } autre nœud
       *[other] { $count } autres nœuds
    }. Séparez les identifiants par des espaces.
more-nodes-by-id = D’autres nœuds, par identifiant
use-the-pool-when = Utiliser le pool quand aucun de ses nœuds ne peut servir
this-spends-your-pool = Cela dépense votre temps de pool, et les nœuds des bénévoles voient les positions.
in-utc-empty-no = En UTC. Vide : sans fin.
threads-a-search = Fils par recherche
empty-the-nodes-limit = Vide : la limite du nœud.
cpu-minutes-a-day = Minutes de calcul par jour
empty-no-limit = Vide : sans limite.
only-for-this-site = Seulement pour ce site
such-as-https-chess = Par exemple https://chess.example.org, pour un jeton dans les pages de ce site. Vide : tous.
label = Libellé
you-get-a-new-link = Vous recevez un nouveau lien et un nouveau code QR, et les anciens s’arrêtent aussitôt. Réglages et utilisation restent.
it-stops-at-once = Il s’arrête aussitôt et pour de bon, même en pleine recherche. Son utilisation reste.
it-stops-at-once-and = Il s’arrête aussitôt, et son utilisation, ses tâches et ses parties sont supprimées.
lost-reissue-it = Perdu ? Le réémettre
reissue-token = Réémettre le jeton
revoke-token = Révoquer le jeton
delete-token = Supprimer le jeton

## pages/tokens

create-for-a-class = Créer pour une classe
create-token = Créer le jeton
a-token-lets-one = Un jeton permet à une personne ou à un appareil d’utiliser vos nœuds ou le pool.
make-one-for-yourself = Créez-en un pour vous, ou collez une liste de noms pour en créer un par élève.
no-tokens-yet = Pas encore de jetons
may-use = Peut utiliser
search-by-label-group = Chercher par libellé, groupe ou identifiant
who-or-what-it = Pour qui ou pour quoi, par exemple « Mon téléphone ».
create-a-token = Créer un jeton
you-get-a-link = Vous recevez un lien et un code QR qui configurent un appareil.
such-as-juniors-spring = Par exemple « Jeunes, printemps ». Un groupe existant est complété.
names = Noms
one-a-line-up = Un par ligne, jusqu’à 200. Les colonnes collées d’un tableur conviennent.
each-name-gets-its = Chaque nom reçoit son jeton, prêt à imprimer ou exporter.
create-tokens-for-a = Créer des jetons pour une classe
create-tokens = Créer les jetons
on-a-ladder-this = Dans un classement, les membres de ce groupe voient les cotes des autres, issues des parties classées.
on-a-ladder-the = Dans un classement, les titulaires de tous vos jetons voient les cotes des autres, issues des parties classées.
take-the-ladder-down = Retirer le classement
keep-a-ladder = Tenir un classement
ladder = Classement
groups = Groupes
all = Tous
then-the-pool = puis le pool
nothing = Rien
