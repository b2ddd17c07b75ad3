### Traduit par un modèle de langage. Les corrections sont bienvenues.

## analyse

earlier-analyses = Analyses précédentes
what-you-analyse-is = Ce que vous analysez est conservé ici dès qu’une autre partie le remplace.
the-analysis-of-title = l’analyse de { $title }
untitled = Sans titre
with-your-moves = avec vos coups
lines = Lignes
depth = Profondeur
time = Temps
threads = Fils
hash = Hachage
verify-on-a-second = Vérifier sur une seconde machine (coût double)
the-position-after-san = La position après { $san }
engine-in-this-pane = Moteur de ce volet
how-often-people-play = fréquence chez les humains
remove-name = Retirer { $name }
stockfish-has-taken-over = Stockfish a pris le relais dans ce navigateur.
try-again = Réessayer
waiting-for-a-node = En attente d’un nœud : numéro { $queued } dans la file
loading-stockfish = Chargement de Stockfish…
starting = Démarrage…
depth-depth = Profondeur { $depth }
speed-nodes-s = { $speed } nœuds/s
new = Nouveau
import = Importer
set-up = Composer
export = Exporter
make-a-move-or = Jouez un coup, ou collez ou déposez un FEN ou un PGN n’importe où.
undo = Annuler
redo = Rétablir
make-main-line = En faire la ligne principale
delete-from-this-move = Supprimer à partir de ce coup
this-analysis-is-damaged = Cette analyse est endommagée et ne peut pas être ouverte.
a-game-may-have = Une partie compte au plus { $limit } demi-coups.
engine = Moteur
explorer = Explorateur
deepen-this-position = Approfondir cette position
add-an-engine = Ajouter un moteur
search-settings = Réglages de la recherche

## app

views = Vues
portal = Portail
sign-in = Se connecter
help = Aide
settings = Réglages

## bring

it-may-hold-limit = Elle peut contenir { $limit } caractères de PGN.
the-address-cannot-be = L’adresse ne peut pas être ouverte. { $error }
right-needs-the-king = { $right } demande le roi sur la rangée { $rank } et une tour du côté de { $square }.
right-needs-the-king-on = { $right } demande le roi en e{ $rank } et une tour en { $square }.
set-up-a-position = Composer une position
standard-start = Standard
clear = Vider
from-a-photo = D’après une photo
chess960-number-0-959 = Numéro Chess960, 0–959
random = Au hasard
the-starts-of-chess960 = Les positions de départ du Chess960 vont de 0 à 959.
to-move = Trait
chess960-castling = Roque Chess960
this-fen-has-a = Ce FEN a un droit de roque dont le roi ou la tour n’est pas en place. Il est ignoré.
use-this-position = Utiliser cette position
move-men = Déplacer des pièces
remove-men = Retirer des pièces
side-and-piece = { $piece } ({ $side })
detect = Détecter
western-1252 = Occidental (1252)
central-european-1250 = Europe centrale (1250)
cyrillic-1251 = Cyrillique (1251)
cyrillic-koi8-r = Cyrillique (KOI8-R)
greek-1253 = Grec (1253)
turkish-1254 = Turc (1254)
baltic-1257 = Balte (1257)
chinese-gb18030 = Chinois (GB18030)
japanese-shift-jis = Japonais (Shift JIS)
bring-it-again-with = Rechargez-le avec la notation réglée sur { $names }.
read-as-guessed-if = Lu comme { $guessed }. Si des noms semblent faux, rechargez-le avec un autre encodage.
there-is-no-fen = Ce texte ne contient ni FEN ni partie.
siteuser-has-no-games = { $siteUser } n’a aucune partie d’échecs sur { $site }.
games-left-out-as = Parties d’autres variantes laissées de côté : { $skipped }.
site-does-not-have = { $site } n’a pas les parties de { $missingMonths }.
bring-a-game = Charger une partie
choose-another-of-the = Choisir une autre des { $count } parties
fen-or-pgn = FEN ou PGN
notation = Notation
encoding = Encodage
load = Charger
open-a-file = Ouvrir un fichier
recent-games = Parties récentes
site = Site
user-name = Nom d’utilisateur
fetch = Récupérer
game-drafts-cannot-be = La partie { $drafts } est illisible. { $error }
choose-one-of-count = Choisissez parmi { $count } parties
search-players-and-events = Chercher des joueurs et des tournois
no-game-has-all = Aucune partie ne contient tous ces mots. Essayez-en moins, par exemple un nom.
count-moves =
    { $count ->
        [one] { $count } coup
       *[other] { $count } coups
    }
search-to-reach-the = Cherchez pour atteindre les { $matches } autres.
choose-a-photo-first = Choisissez d’abord une photo.
your-anthropic-api-key = Votre clé d’API Anthropic
choose-a-photo = Choisir une photo
reading = Lecture…
read-the-position = Lire la position
this-button-and-nothing = Seul ce bouton envoie la photo à Anthropic, qui facture votre clé. La clé reste sur cet appareil et hors des exports.
this-is-a-proposal = Ceci est une proposition. Vérifiez chaque case et indiquez qui a le trait.
a-user-name-has = Un nom d’utilisateur compte 2 à 30 lettres, chiffres, _ ou -.
site-has-no-player = { $site } n’a aucun joueur nommé { $user }.
a-studys-address-looks = L’adresse d’une étude ressemble à https://lichess.org/study/abcd1234.
lichess-has-no-such = Lichess n’a pas cette étude publique.
site-cannot-be-reached = { $site } est injoignable.
site-asks-for-a = { $site } demande une pause. Réessayez dans une minute.
site-answered-with-status = { $site } a répondu avec le statut { $status }.
chess-com-sent-something = chess.com n’a pas envoyé une liste de parties.
this-is-not-an = Ceci n’est pas une clé d’API.
anthropic-does-not-accept = Anthropic n’accepte pas cette clé.
anthropic-refuses-cause = Anthropic refuse : { $cause }
the-model-found-no = Le modèle n’a trouvé aucun échiquier sur cette photo.
a-photo-may-have = Une photo peut faire { $count } Mo.
this-browser-cannot-read = Ce navigateur ne peut pas lire ce fichier comme une image.

## chess

side-wins-how = Les { $side } gagnent { $how }
draw-how = Nulle { $how }
by-checkmate = par échec et mat
by-stalemate = par pat
by-insufficient-material = par matériel insuffisant
by-the-fifty-move = par la règle des cinquante coups
by-repetition = par répétition
after-count-moves = après { $count } coups
on-time-with-no = au temps, sans mat possible
on-time = au temps
king = roi
queen = dame
rook = tour
bishop = fou
knight = cavalier
pawn = pion
takes = prend
promotes-to = promu en
check = échec
checkmate = échec et mat
castles-kingside = petit roque
castles-queenside = grand roque
slice-may-be-a = { $slice } peut être un coup de pion ou, en néerlandais, de cavalier.
move-is-ambiguous = { $move } est ambigu.
move-is-not-a = { $move } n’est pas un coup légal.
move-is-a-null = { $move } est un coup nul, permis seulement dans une variante.
move-is-not-a-move = { $move } n’est pas un coup en notation « { $name } ».
white = Blancs
black = Noirs
the-board-must-be = L’échiquier doit avoir 8 rangées de 8 cases, séparées par /.
the-side-to-move = Le trait doit être w ou b.
castling-rights-must-be = Les droits de roque doivent être -, KQkq ou des colonnes.
the-en-passant-field = Le champ en passant doit être - ou une case.
the-halfmove-clock-must = Le compteur de demi-coups doit être un nombre.
the-move-number-must = Le numéro du coup doit être un nombre.
a-fen-has-at = Un FEN compte au plus { $limit } caractères.
a-fen-has-at-most = Un FEN compte au plus six champs.
no-move-could-have = Aucun coup n’a pu donner cet échec.
this-fen-describes-a = Ce FEN décrit une variante, pas les échecs.
color-has-more-than = Les { $color } ont plus d’un roi.
color-has-no-king = Les { $color } n’ont pas de roi.
color-has-more-men = Les { $color } ont plus de pièces que les promotions n’en permettent.
a-pawn-cannot-stand = Un pion ne peut pas être en { $pawn }.
side-is-in-check = Les { $side } sont en échec, mais le trait est aux { $other }.

## device

this-export-is-damaged = Cet export est endommagé à { $field }.
this-is-not-a = Ce fichier n’a pas été exporté par l’échiquier.
install-as-an-app = Installer comme application
what-copied = Copié : { $what }.
what-to-copy = { $what } à copier :
the-browsers-storage-is = Le stockage du navigateur est plein ou désactivé : ceci ne sera pas conservé.
some-of-your-saved = Une partie de votre progression était endommagée et a été mise de côté.

## dialogs

copy-fen = Copier le FEN
copy-pgn = Copier le PGN
download-pgn = Télécharger le PGN
previous-and-next-move = Coup précédent et suivant
switch-between-variations = Changer de variante
home-end-keys = Début Fin
first-and-last-move = Premier et dernier coup
space-key = Espace
play-the-engines-move = Jouer le coup du moteur
type-a-move-such = Saisir un coup, comme Cf3 ou g1f3 ; Échap quitte le champ
flip-the-board = Retourner l’échiquier
engine-on-or-off = Activer ou couper le moteur
delete-key = Suppr
undo-keys = Ctrl+Z Ctrl+Y
undo-and-redo = Annuler et rétablir
paste-key = Ctrl+V
paste-a-fen-or = Coller un FEN ou un PGN
in-a-puzzle-or = Dans un exercice : indice et solution
after-it-the-next = Ensuite : le suivant, et analyser
search-the-openings = Chercher dans les ouvertures
this-help = Cette aide
drag-a-piece-or = Faites glisser une pièce, ou touchez-la puis sa case. Pour roquer, amenez le roi sur sa tour. Survolez une ligne du moteur pour l’aperçu, cliquez pour la jouer. Le bouton droit trace une flèche.
nodes-and-tokens-are = Les nœuds et les jetons se gèrent dans { $portal }.
the-portal = le portail
the-board-is-free = L’échiquier est un logiciel libre sous GPL, fondé sur chessground, chessops, three.js et Stockfish. Les pièces classiques sont de Colin M. L. Burnett.
the-german-french-and = Les textes allemands, français et néerlandais ont été faits par un modèle de langage. Les corrections sont bienvenues.
colour-theme = Thème
system = Système
light = Clair
dark = Sombre
board = Échiquier
brown = Brun
green = Vert
blue = Bleu
grey = Gris
pieces = Pièces
classic = Classiques
geometric = Géométriques
coordinates = Coordonnées
sound = Son
engine-arrows = Flèches du moteur
board-3d = Échiquier 3D
this-browser-cannot-show = Ce navigateur ne peut pas afficher l’échiquier 3D : il reste plat.
token = Jeton
this-device = Cet appareil
this-device-has-a = Cet appareil a un jeton. Quiconque reçoit son lien peut aussi l’utiliser.
link = Lien
copy-link-for-another = Copier le lien pour un autre appareil
forget-token = Oublier le jeton
token-or-setup-link = Jeton ou lien de configuration
save = Enregistrer
signin-to-make-one = { $signIn } pour en créer un, ou demander à qui gère ce hub.
imported = Importé.
settings-reviews-training-analyses = Réglages, bilans, entraînement, analyses et parties restent dans ce navigateur. Un export les contient tous, sauf le jeton.
export-to-a-file = Exporter vers un fichier
import-from-a-file = Importer d’un fichier

## donate

connecting = Connexion…
the-engine-could-not = Le moteur n’a pas pu être chargé ou exécuté dans ce navigateur.
the-hub-cannot-be = Le hub est injoignable. Nouvel essai…
another-tab-of-yours = Un autre de vos onglets a pris le relais, ou ce nœud a été révoqué.
searches = Recherches
positions-searched = Positions examinées
cores = Cœurs
stopped = Arrêté.
stop = Arrêter
start-again = Redémarrer
this-tab-runs-stockfish = Cet onglet fait tourner Stockfish 19.
this-tab-runs-outposts = Cet onglet fait tourner le moteur d’Outpost. La plupart des recherches demandent Stockfish.

## engines

stockfish-lite-browser = Stockfish lite (navigateur)
stockfish-19-browser = Stockfish 19 (navigateur)
remove-the-full-stockfish = Retirer Stockfish complet
get-the-full-stockfish = Obtenir Stockfish 19 complet…
it-is-a-download = C’est un téléchargement de { $megabytes } Mo, que ce navigateur conserve. Il lui faut 500 Mo de mémoire par cœur utilisé.
download = Télécharger
cancel = Annuler
a-browser-keeps-so = Un navigateur ne conserve un si gros fichier que d’un hub en https.
this-hub-does-not = Ce hub n’a pas Stockfish complet.
too-many-requests-wait = Trop de requêtes. Patientez un instant.
the-hub-cannot-be-reached = Le hub est injoignable.
the-download-broke-off = Le téléchargement a été interrompu, ou le navigateur manque de place.
the-hub-has-withdrawn = Le hub a retiré ces lignes : il ne croit plus le nœud qui les a données.

## friend

is-away = est absent
your-move = À vous de jouer
turn-to-move = Trait aux { $turn }
waiting-for-both-players = En attente des deux joueurs
waiting-for-your-friend = En attente de votre adversaire
the-hub-is-not = Le hub ne répond pas.
the-connection-is-lost = La connexion est perdue. Reconnexion…
your-move-is-not = Votre coup n’est pas confirmé et sera renvoyé.
you-have-offered-a = Vous avez proposé une revanche.
your-friend-offers-a = Votre adversaire propose une revanche.
let-spectators-see-an = Montrer une évaluation aux spectateurs
count-watching =
    { $count ->
        [one] { $count } spectateur
       *[other] { $count } spectateurs
    }
watching-you-included =
    { $count ->
        [one] { $count } spectateur
       *[other] { $count } spectateurs
    }, vous compris
its-link-has-expired = Son lien a expiré : une revanche demande une nouvelle partie.
withdraw-the-offer = Retirer l’offre
accept-the-rematch = Accepter la revanche
rematch = Revanche
decline = Refuser
new-game = Nouvelle partie
the-first-to-join = Le premier à suivre ce lien joue ; les autres regardent
copy = Copier
you-have-offered-a-draw = Vous avez proposé la nulle.
your-friend-offers-a-draw = Votre adversaire propose la nulle.
the-offer-stands-until = L’offre vaut jusqu’au prochain coup.
your-friend-has-left = Votre adversaire est parti.
if-they-stay-away = S’il ne revient pas, vous pourrez terminer la partie.
claim-the-win = Réclamer la victoire
end-the-game = Terminer la partie
offer-a-draw = Proposer la nulle
accept-the-draw = Accepter la nulle
resign = Abandonner
abort = Annuler
by-the-rules = selon les règles
by-resignation = par abandon
aborted = annulée
as-the-opponent-left = par départ de l’adversaire
by-agreement = par accord mutuel
game-aborted = Partie annulée
game-abandoned = Partie délaissée
your-friend-declined-the = Votre adversaire a refusé la nulle.
your-friend-withdrew-the = Votre adversaire a retiré son offre de nulle.
your-move-ended-the = Votre coup a mis fin à l’offre de nulle.
your-friends-move-ended = Le coup adverse a mis fin à l’offre de nulle.
your-friend-declined-the-rematch = Votre adversaire a refusé la revanche.
your-friend-withdrew-the-rematch = Votre adversaire a retiré son offre de revanche.
rated-games = Parties classées
rated-games-need-a = Les parties classées demandent votre propre jeton de joueur.
clock = Cadence
opponent = Adversaire
anyone = N’importe qui
challenge-them = Défier
seek-a-game = Chercher une partie
waiting-for-an-opponent = En attente d’un adversaire…
withdraw = Retirer
go-to-your-game = Aller à votre partie
accept-the-challenge-of = Accepter le défi de { $name }
play-name = Jouer contre { $name }
ladder-of-group = Classement : { $group }
ladder = Classement
player = Joueur
rating = Cote
games = Parties
a-rating-with-a = Une cote suivie d’un point d’interrogation repose sur peu de parties.
your-last-games = Vos dernières parties
result = Résultat
their-reviews-in-your = Leurs bilans dans votre bibliothèque
ended-while-you-were = Terminée en votre absence
this-game-is-over = Cette partie est terminée ou son lien est faux.
the-engines-rest-while = Les moteurs se reposent pendant votre partie.
the-hub-cannot-be-reached-so = Le hub est injoignable : aucune partie n’a été créée.
anonymous = Anonyme
invite = Inviter
rated-games-tab = Classées
live = En direct
play-a-friend = Jouer contre un ami
a-friend = Un ami
host-invites-you = { $host } vous invite
you-play-side = Vous avez les { $side }. Cadence : { $clock }.
no-clock = sans pendule
join-the-game = Rejoindre la partie
your-name = Votre nom
you-have-a-game = Vous avez { $game }.
a-game-to-return = une partie à reprendre
you-get-a-link = Vous recevez un lien à envoyer. Aucun de vous n’a besoin de compte.
your-side = Votre couleur
create-a-game = Créer une partie

## hub

community-pool = Pool communautaire
cancelled = Annulé.
the-connection-to-the = La connexion au hub a été perdue.
stockfish-in-this-browser = Stockfish peut prendre le relais dans ce navigateur.
stockfish-is-being-loaded = Stockfish se charge pour tourner dans ce navigateur.
stockfish-runs-in-this = Stockfish tourne dans ce navigateur en attendant.
there-is-no-engine = Aucun moteur en attendant, car celui du navigateur ne s’est pas chargé.
this-hubs-engines-need = Les moteurs de ce hub demandent un jeton.
this-hub-does-not-know = Ce hub ne connaît pas votre jeton.
your-token-has-expired = Votre jeton a expiré.
your-token-or-its = Votre jeton ou son nœud a été révoqué.
your-node-is-offline = Votre nœud est hors ligne.
no-node-is-serving = Aucun nœud ne sert le pool.
todays-search-time-is = Le temps de calcul du jour est épuisé.
it-returns-at-time = Il revient à { $time }.
enter-a-token = saisir un jeton
sign-in-or-enter = { $signIn } ou { $enter }.
run-by-operator = , géré par { $operator }
minutes-min-left-today = · encore { $minutes } min aujourd’hui
a-strangers-machine-may = · La machine d’un inconnu peut voir vos positions, mais pas qui vous êtes.
trusted = de confiance
agreed = concordant
unchecked = non vérifié
a-machine-that-the = Une machine de confiance du hub, ou la vôtre, a calculé ou refait ceci.
two-volunteers-machines-gave = Les machines de deux bénévoles ont donné la même réponse.
one-volunteers-machine-gave = La machine d’un bénévole a donné ceci, et aucune autre ne l’a refait.
a-token-has-at = Un jeton compte au plus { $limit } caractères.

## language

percentage = { $value } %
language = Langue

## library

you-play-as-names = Vous jouez sous le nom de { $names }.
your-games-are-found = Vos parties sont trouvées d’après vos noms.
change-your-names = Modifier vos noms
give-your-names = Indiquer vos noms
your-names = Vos noms
as-games-spell-them = Tels que les parties les écrivent. La casse, les accents et l’ordre des mots sont sans importance.
one-name-on-each = Un nom par ligne
a-proxy-in-front = Un proxy devant le hub refuse un fichier de cette taille.
this-link-leads-to = Ce lien mène à une tâche. Seul le lien d’une partie peut être intégré.
a-shared-game = Une partie partagée
loading-the-game = Chargement de la partie…
open-in-outpost = Ouvrir dans Outpost
better-better = Mieux : { $better }
no-review = sans bilan
link-to-game = Lien vers { $game }
this-game-was-shared = Cette partie a été partagée avec vous. Seul son propriétaire peut en créer un lien.
whoever-has-its-link = Quiconque a son lien peut ouvrir cette partie, et aucune autre, sans jeton.
withdraw-the-link = Retirer le lien
link-to-this-game = Lien vers cette partie
board-for-your-own = Échiquier pour votre site
make-a-link = Créer un lien
any = Tous
white-won = Gain des Blancs
black-won = Gain des Noirs
drawn = Nulle
unfinished = Inachevée
count-games =
    { $count ->
        [one] { $count } partie
       *[other] { $count } parties
    }
games-latest-first = { $games }, les plus récentes d’abord
no-games-are-found = Aucune partie trouvée.
later = Plus récentes
page-page-of-pages = Page { $page } sur { $pages }
earlier = Plus anciennes
event = Tournoi
opening = Ouverture
from-date = Du
to-date = Au
search = Chercher
my-games = Mes parties
json-lines = Lignes JSON
count-nodes =
    { $count ->
        [one] { $count } nœud
       *[other] { $count } nœuds
    }
nodes-a-position = { $nodes } par position
to-depth = profondeur { $depth }
costms-of-search-time = { $costMs } de calcul
deleted-name-with-its = Supprimé : { $name }, avec ses parties et ses liens.
pause = Suspendre
resume = Reprendre
delete = Supprimer
jobs = Tâches
your-jobs-and-those = Vos tâches, et celles que votre groupe partage, apparaîtront ici.
export-my-library = Exporter ma bibliothèque
job-left-out = { $job } de côté
shared-with-your-group = partagée avec votre groupe
shared-with-you = partagée avec vous
has-a-link = a un lien
this-address-is-damaged = Cette adresse est endommagée. Redemandez-la.
review-the-games = Faire le bilan des parties
check-a-repertoire-for = Vérifier un répertoire pour les Blancs
check-a-repertoire-for-black = Vérifier un répertoire pour les Noirs
check-every-move-of = Vérifier chaque coup de chaque ligne
a-file-may-have = Un fichier peut faire { $limit } Mio. Compressez-le ou divisez-le.
review-games-or-check = Faire le bilan de parties, ou vérifier un répertoire
user-has-no-games = { $user } n’a aucune partie d’échecs sur { $site }.
user-on-site = { $user } sur { $site }
drop-a-pgn-file = Déposez ici un fichier PGN, compressé ou non. Le hub continue quand vous fermez cette page.
choose-a-file = Choisir un fichier
latest = Dernières
fetching = Récupération…
lichess-study = Étude Lichess
address-of-a-public = Adresse d’une étude Lichess publique
get-study = Récupérer l’étude
name = Nom
task = Travail
opponents = Adversaires
rated-about-rating = Cote d’environ { $rating }
effort = Effort
none-only-keep-the = Aucun : seulement conserver les parties
notation-and-encoding = Notation et encodage
the-hub-is-reading = Le hub lit le fichier…
sending = Envoi…
start = Démarrer
choose-other-games = Choisir d’autres parties
no-game-in-this = Aucune partie de ce fichier n’est lisible.
games-keeping-them-costs = { $games }. Les conserver ne coûte aucun temps de calcul.
work-cost-about-time = { $work } : environ { $time } de calcul, à un million de nœuds par seconde.
games-with-positions = { $games } avec { $positions }
count-positions =
    { $count ->
        [one] { $count } position
       *[other] { $count } positions
    }
no-node-serves-you = Aucun nœud ne vous sert pour l’instant : la tâche en attendra un.
with-slots-searches-at = Avec { $slots } recherches à la fois, cela prend environ { $slots2 }.
you-have-left-left = Il vous reste { $left } aujourd’hui.
you-have-none-left = Il ne vous en reste plus aujourd’hui.
the-rest-is-done = Le reste se fait sur des nœuds inactifs, ou au retour de votre temps.
the-hub = le hub
count-lines =
    { $count ->
        [one] { $count } ligne
       *[other] { $count } lignes
    }
count-days =
    { $count ->
        [one] { $count } jour
       *[other] { $count } jours
    }
loading = Chargement…
copy-label = Copier : { $label }
noun-left-out = { $noun } de côté
number-only = N° { $number } :
number-and-line = N° { $number }, ligne { $line } :
and-rejected-more = Et { $rejected } de plus.
queued = En file
running = En cours
paused = Suspendue
done = Terminé
failed = Échouée
job-cancelled = Annulée
done-of-total = { $done } sur { $total }
about-secondsleft-left = encore environ { $secondsLeft }
progress-of-name = Avancement de { $name }
count-times-in-games = { $count } fois dans { $games }
played-in-times-games = Joué dans { $times } parties
better-was-move = Mieux valait { $move }.
a-figure-that-rests = Un chiffre fondé sur moins de cinq parties dit peu de chose et porte la mention « trop peu ».
won-drawn-lost = Gains–nulles–pertes
score = Score
accuracy = Précision
inaccuracies = Imprécisions
mistakes = Erreurs
blunders = Gaffes
moves-100 = / 100 coups
too-few = trop peu
show-all-count = Afficher les { $count }
as-white = Avec les Blancs :
as-black = Avec les Noirs :
you = Vous
show = Afficher
in-job = Dans { $job }
your-report = Votre rapport
no-game-in-the = Aucune partie de la bibliothèque ne porte un de vos noms.
over-time = Au fil du temps
period = Période
mistakes-that-recur = Erreurs récurrentes
the-same-move-in = Le même coup dans la même position
worth-training = À travailler
strengths-and-weaknesses = Forces et faiblesses
colour = Couleur
phase = Phase
no-reviewed-game-has = Aucune partie avec bilan n’a de temps de pendule.
blunders-100-moves = Gaffes / 100 coups
these-are-too-few = C’est trop peu de parties pour juger : un chiffre en demande cinq.
accuracy-leaves-out-games = La précision ignore { $games } sans bilan.
count-older-games =
    { $count ->
        [one] { $count } partie plus ancienne
       *[other] { $count } parties plus anciennes
    }
the-report-leaves-out = Le rapport ignore { $items }.
by-points = Par points
by-name = Par nom
by-accuracy = Par précision
players = Joueurs
no-game-names-a = Aucune partie ne nomme de joueur.
order = Ordre
print = Imprimer
save-as-csv = Enregistrer en CSV
the-games-behind-this = Les parties derrière ce chiffre
these-are-the-latest = Voici les { $count } dernières sur { $total }.
no-position-makes-a = Aucune position ne fait un exercice : dans chacune, plusieurs coups se valent.
in-the-others-several = Dans les autres, plusieurs coups se valent.
puzzles-from-positions = { $puzzles } à partir de { $positions }.
count-puzzles =
    { $count ->
        [one] { $count } exercice
       *[other] { $count } exercices
    }
checking-done-of-count = Vérification de { $done } sur { $count }…
train-these-positions = Travailler ces positions
score-and-accuracy-over = Score et précision au fil du temps
line-accuracy-bars-score = Courbe : précision. Barres : score. En creux : trop peu de parties.
share = Partager
link-to-this-report = Lien vers ce rapport
link-to-this-job = Lien vers cette tâche
whoever-has-its-link-can = Quiconque a son lien peut lire toutes les parties et tous les rapports de cette tâche, sans jeton.
whoever-has-its-link-can-read = Quiconque a son lien peut lire tous les résultats de cette tâche, sans jeton.
the-group-group-can = Le groupe { $group } peut lire cette tâche.
the-group-group-cannot = Le groupe { $group } ne peut pas lire cette tâche.
stop-sharing = Ne plus partager
share-with-the-group = Partager avec le groupe
report = Rapport
a-job-takes-one = Une tâche prend un seul fichier : seul { $name } est retenu. Mettez-en plusieurs dans une archive zip.
library = Bibliothèque
the-hub-reviews-whole = Le hub fait le bilan de fichiers entiers en votre absence et les conserve pour votre jeton.

## live

give-the-address-of = Indiquez l’adresse d’une ronde diffusée sur Lichess, ou d’un fichier PGN.
there-is-no-game = Il n’y a pas encore de partie à cette adresse.
the-site = Le site
the-address-cannot-be-reached = L’adresse est injoignable, ou son serveur n’en permet pas la lecture à d’autres sites (CORS).
follow-a-tournament = Suivre un tournoi
lichess-broadcast-or-pgn = Diffusion Lichess ou adresse PGN
follow = Suivre
this-browser-fetches-the = Ce navigateur récupère les parties à quelques secondes d’intervalle. Le hub ne voit jamais l’adresse.
rated-games-in-your = Parties classées de votre club
nobody-is-playing-now = Personne ne joue en ce moment.
in-progress = En cours
all-boards = Tous les échiquiers
only-the-first-count = Seules les { $count } premières parties sont affichées.
games-that-cannot-be = Parties illisibles : { $count }.

## openings

flank-openings-dutch-and = Ouvertures de flanc, hollandaise et Benoni
semi-open-games = 1.e4 sans 1...e5 ni 1...e6
e4-e5-and-the = 1.e4 e5 et la française
d4-d5-and-the = 1.d4 d5 et la Grünfeld
indian-defences = Défenses indiennes
main-openings = Ouvertures principales
count-openings =
    { $count ->
        [one] { $count } ouverture
       *[other] { $count } ouvertures
    }
all-openings = Tout : { $openings }
no-opening-has-that = Aucune ouverture n’a ce nom ou ce code. Essayez moins de mots, comme najdorf ou B90. Les noms sont en anglais.
show-more = Afficher plus
this-hub-has-only = Ce hub n’a que les ouvertures principales. Qui le gère peut ajouter la liste complète de Lichess avec { $command }.
the-book-has-no = Le livre n’a ici aucun coup sain pour les { $side }.
there-is-room-for = Il y a de la place pour { $lines }. Retirez une ouverture.
next-line = Ligne suivante
finish = Terminer
this-line-comes-back = Cette ligne revient { $when }.
in-a-moment = dans un instant
another-move-passes-if = Un autre coup passe s’il est à moins de 0,3 pion du meilleur de Stockfish.
lines-to-come = Lignes à venir
your-drills = Vos entraînements
choose-an-opening-and = Choisissez une ouverture et une couleur. Ses lignes principales vous sont montrées une fois, puis vous les jouez de mémoire. À chaque réussite, une ligne met plus de temps à revenir.
count-due-lines =
    { $count ->
        [one] { $count } ligne à revoir
       *[other] { $count } lignes à revoir
    }
drill-items = Travailler { $items }
all-done-the-next = Tout est fait. La prochaine est à revoir { $today }.
as-side-lines-due = Avec les { $side } · { $lines } · à revoir { $today }
remove = Retirer
choose-an-opening = Choisir une ouverture
search-by-name-or = Chercher par nom ou code ECO
continuations = Suites
transposes = transpose
the-book-ends-here = Le livre s’arrête ici. Revenez en arrière ou analysez la position.
no-named-opening = Aucune ouverture nommée
drill-as-color = Travailler : { $color }
analyse = Analyser
stockfish-is-checking-the = Stockfish vérifie les lignes…
puzzles-from-this-opening = { $puzzles } de cette ouverture
starting-position = Position de départ
removed-lines-of-name = Retiré : { $lines } de { $name }.
this-openings-san-loses = Dans cette ouverture, { $san } perd un pion ou plus selon Stockfish.
error-the-lines-end = { $error } Les lignes s’arrêtent comme celles qui sont intégrées.
a-new-line-follow = Une nouvelle ligne : suivez les flèches.
play-the-line-from = Jouez la ligne de mémoire.
san-passes = { $san } est accepté
it-is-from-another = Il vient d’une autre de vos lignes.
it-is-a-main = C’est aussi une ligne principale.
it-is-checkmate = C’est échec et mat.
it-is-the-engines = C’est le choix du moteur.
the-engine-gave-no = Le moteur n’a pas donné d’évaluation.
it-is-only-pawns = Il n’est qu’à { $pawns } pion du meilleur.
it-is-as-good = Il vaut le meilleur.
it-is-pawns-pawns = Il est à { $pawns } pion(s) du meilleur.
it-allows-a-mate = Il permet un mat, ou en manque un.
san-is-not-good = { $san } n’est pas assez bon
explore = Explorer
drills = Entraînement

## pgn

a-comment-that-opens = Un commentaire ouvert ici n’est jamais fermé.
this-is-html-replace = C’est du HTML : remplacez chaque <br> par un saut de ligne.
a-game-may-have-at = Une partie compte au plus { $limit } coups et notes.
line-line-error = Ligne { $line } : { $error }
line-line-a-side = Ligne { $line } : une variante ouverte ici n’est jamais fermée.
this-game-is-slice = Cette partie est en { $slice } ; l’échiquier joue aux échecs et au Chess960.
in-the-fen-tag = Dans la balise FEN : { $error }
side-lines-may-nest = Les variantes s’imbriquent sur { $limit } niveaux au plus.
a-side-line-comes = Une variante précède le premier coup.
move-written-stands-where = Le coup { $written } est à la place du coup { $expected }.
this-is-not-text = Ce n’est pas du texte : décompressez l’archive ou exportez d’abord en PGN.
line-line-is-longer = La ligne { $line } dépasse 1 Mo.
this-game-has-no = Cette partie n’a pas de balises et ne commence pas au coup 1.
the-board-reads-at = L’échiquier lit au plus { $limit } Mo à la fois.
this-is-a-zip = Cette archive zip ne contient aucun fichier .pgn.
this-file-is-packed = Ce fichier est compressé avec bzip2, xz, 7-Zip ou RAR : décompressez-le d’abord.

## play

evaluation-score-label = Évaluation : { $score }
review-it = Faire le bilan
this-game-is-open = Cette partie est ouverte dans un autre onglet : celui-ci ne fait que regarder.
play-here = Jouer ici
beginner = Débutant
novice = Novice
casual = Amateur
club-player = Joueur de club
strong-club-player = Fort joueur de club
expert = Expert
master = Maître
full-strength = Pleine force
no-clock-label = Sans pendule
the-game-of-title = la partie { $title }
this-game-is-damaged = Cette partie est endommagée et ne peut pas être ouverte.
your-games = Vos parties
engine-at-level = Outpost, { $lowerCase }
outposts-engine = Le moteur d’Outpost
two-players-on-this = Deux joueurs sur cet appareil
maia-who-plays-like = Maia, qui joue comme un humain
the-position-on-the = La position de l’échiquier d’analyse
level = Niveau
start-position = Position de départ
vary-the-opening = Varier l’ouverture
start-game = Commencer la partie
the-hub-cannot-run = Le hub ne peut pas lancer { $name } pour l’instant.
the-engine-gave-no-move = Le moteur n’a donné aucun coup.
tomove-to-move = Trait aux { $toMove }
thinking = Réflexion…
take-back = Reprendre
engine-plays-in-this = { $engine } joue dans ce navigateur à la place.

## prepare

it-has-no-sound = Il n’a aucune ligne saine à travailler depuis la position de départ.
there-is-room-for-lines = Il y a de la place pour { $lines }.
chapters-that-begin-from = Les chapitres qui partent d’une position composée sont ignorés.
not-in-the-tables = Absente des tables
draw = Nulle
draw-by-the-fifty = Nulle par la règle des cinquante coups
side-may-win = Les { $side } gagnent peut-être
side-wins = Les { $side } gagnent
wins-mate-in-moves = { $wins } : mat en { $moves }
wins-by-checkmate = { $wins } par échec et mat
wins-a-capture-pawn = { $wins } : prise, coup de pion ou mat en { $moves }
tablebase = Tables de finales
looking-up = Consultation…
stop-practising = Arrêter l’entraînement
play-it-out = Jouer la finale
you-gave-up-the = Vous avez laissé échapper le gain. Revenez en arrière et réessayez.
you-gave-up-the-draw = Vous avez laissé échapper la nulle. Revenez en arrière et réessayez.
you-have-side-against = Vous avez les { $side }, contre un jeu parfait.
which-games = Quelles parties
players-colour = Couleur du joueur
either = Les deux
since = Depuis
until = Jusqu’au
your-lichess-token = Votre jeton Lichess
to-see-its-games = Pour voir aussi ses parties
source-no-game-goes = { $source } : aucune partie ne continue d’ici.
white-draw-black = Blancs, nulle, Noirs
evaluation-score = Évaluation
inaccuracy = Imprécision
mistake = Erreur
blunder = Gaffe
strong = fort
common-in-the-library = courant dans la bibliothèque
likely-at-this-rating = probable à cette cote
ends-a-line = termine une ligne
none = Aucun.
none-so-far = Aucun pour l’instant.
moves-that-lose-ground = Coups qui cèdent du terrain : { $count }
drills-stop-before-these = L’entraînement s’arrête avant ces coups.
drill-this-repertoire = Travailler ce répertoire
replies-with-no-answer = Répliques sans réponse : { $count }
met-in-chance = rencontré dans { $chance }
better-slice = Mieux : { $slice }
lichess-does-not-take = Lichess n’accepte pas ce jeton.
lichess-asks-for-a = Lichess demande une pause. Réessayez dans une minute.
lichesss-explorer-cannot-be = L’explorateur de Lichess est injoignable.
a-tree = Un arbre
deepen-the-position-on = Approfondir la position de l’échiquier
size = Taille
that-costs-about-time = Cela coûte environ { $time } de calcul, à un million de nœuds par seconde. L’arbre peut être orienté et agrandi ensuite.
scores-worst-after = Marque le moins après
goes-wrong-with = Se trompe avec
your-repertoire-has-no = Votre répertoire n’a pas de réponse à
follows-your-repertoire-to = Suit votre répertoire jusqu’à
as-an-opponent = Comme adversaire
i-have-side = J’ai les { $side }
games-with-color-scoring = { $games } avec les { $color }, pour un score de { $percent }.
your-repertoire = Votre répertoire
more-of-name = Plus de { $name }
none-of-name = Rien de { $name }
more = Plus
none-of-it = Rien
at-the-root = À la racine
back = Retour
this-line = cette ligne
add-positions = Ajouter { $positions }
the-tree-has-not = L’arbre n’a pas examiné cette position.
moves-of-the-tree = Coups de l’arbre

## puzzles

estimated-at-rating = Estimé à { $rating }
rated-rating = Coté { $rating }
the-game = La partie ↗
the-hub-cannot-be-reached-so-puzzles = Le hub est injoignable : les exercices viennent du lot de départ de cet appareil.
was-solved = résolu
was-not-solved = non résolu
the-last-seven-days = Les sept derniers jours
archive = Archives
earlier-month = Mois précédent
later-month = Mois suivant
mate-in-2-on = Mat en 2 en semaine, mat en 3 le week-end. Tout le monde a le même exercice à une date donnée.
was-right = juste
hinted = avec indice
wrong = faux
not-found = non trouvé
daily-puzzle = Exercice du jour
this-links-date-is = La date de ce lien n’est pas de la forme { $today }. Choisissez un jour ci-dessous.
rated-and-the-rush = { $rated } et le sprint fonctionnent sans le hub.
rated-puzzles = Les exercices classés
streak-of = série { $current }
outpost-daily = Outpost du jour
todays-puzzle = L’exercice d’aujourd’hui
more-puzzles = Plus d’exercices
your-moves-s = Vos coups : { $s }
streak = Série
best-streak = Record
tries-left = Essais restants
copy-result = Copier le résultat
past-days-do-not = Les jours passés ne comptent pas pour la série.
removed-the-puzzle = Exercice retiré.
you-played-played-find = Vous avez joué { $played }. Trouvez mieux.
your-move-forces-mate = Votre coup force aussi le mat.
san-is-the-move = { $san } est le coup de votre partie
san-is-not-the = { $san } n’est pas le choix du moteur
next-mistake = Erreur suivante
not-proved-an-engine = Non prouvé : un moteur place un coup bien au-dessus des autres.
this-comes-back-today = Ceci revient { $today }.
due = À revoir
your-mistakes = Vos erreurs
a-mistake-in-a = Une erreur d’une partie dont vous avez fait le bilan devient un exercice si un coup était nettement le meilleur. Chaque fois que vous le trouvez, l’exercice met plus de temps à revenir.
puzzles = Exercices
count-mistakes =
    { $count ->
        [one] { $count } erreur
       *[other] { $count } erreurs
    }
train-mistakes = Travailler { $mistakes }
review-a-game = Faire le bilan d’une partie
title-you-made-no = { $title } : vous n’avez fait aucune erreur.
title-mistakes-but-no = { $title } : { $mistakes }, mais aucun coup n’était nettement le meilleur.
puzzles-from-mistakes = { $title } : { $puzzles } à partir de { $mistakes }.
looking-through-title = Examen de { $title }…
which-side-did-you = Quelle couleur aviez-vous ?
leave-out-title = Ignorer { $title }
example-mate = Mat en 2
helpmate = Mat aidé
underpromotion = Sous-promotion
solve-a-problem = Résoudre un problème
position-fen = Position (FEN)
stipulation = Énoncé
solve = Résoudre
the-board-cannot-show = L’échiquier ne peut pas afficher cette position. { $start }
solving = Résolution…
mate-in-3-against = Mat en 3 contre toute défense
helpmate-both-sides-work = Mat aidé : les deux camps s’entendent pour mater celui qui commence
selfmate-force-the-other = Mat inverse : forcer l’autre camp à mater
the-same-ending-in = De même, avec un pat pour finir
examples = Exemples
solvers-for-sudoku-mazes = Solveurs de sudokus, labyrinthes et autres casse-tête
proved-there-is-no = Prouvé : il n’y a pas de solution
undecided-within-the-hubs = Indécis dans la limite de travail du hub
count-solutions =
    { $count ->
        [one] { $count } solution
       *[other] { $count } solutions
    }
solved-with-at-least = Résolu, avec au moins { $solutions }
proved-one-solution = Prouvé : une solution
proved-solutions = Prouvé : { $solutions }
and-solutions-more = et { $solutions } de plus
positions-searched-label = Recherche : { $positions }.
on-your-own-machine = Sur votre machine, outpost-engine solve peut chercher plus longtemps.
easier = Plus facile
normal = Normal
harder = Plus difficile
no-puzzle-here-fits = Aucun exercice ne correspond à ce choix.
take-any-puzzle = Prendre n’importe quel exercice
next-puzzle = Exercice suivant
copy-link = Copier le lien
you-have-seen-this = Vous avez déjà vu cet exercice : il n’est pas classé.
after-a-hint-solving = Après un indice, la solution ne rapporte aucun point.
your-rating = Votre cote
played = Joués
latest-results = Derniers résultats
try-it-again = Le refaire
theme = Thème
difficulty = Difficulté
this-hub-has-no = Ce hub n’a pas d’exercices.
time-is-up = Le temps est écoulé
three-strikes = Trois fautes
no-puzzles-are-left = Il ne reste plus d’exercices
puzzle-rush = Sprint d’exercices
solve-as-many-as = Résolvez-en le plus possible. Ils se corsent peu à peu, un mauvais coup est une faute, et trois fautes arrêtent le sprint.
minutes-minutes = { $minutes } minutes
best-in-3-minutes = Record en 3 minutes
best-in-5-minutes = Record en 5 minutes
solved = Résolu
count-strikes =
    { $count ->
        [one] { $count } faute
       *[other] { $count } fautes
    }
your-best-is-tobeat = Votre record est de { $toBeat }.
your-first-score-sets = Votre premier score établit le record.
end-the-rush = Arrêter le sprint
you-ended-the-rush = Vous avez arrêté le sprint
try-a-puzzle-again = Refaire un exercice
puzzle-number-rated-rating = Exercice { $number }, coté { $rating }, { $outcome }
missed = manqué
back-to-the-score = Retour au score
a-new-record = , un nouveau record
choose-a-puzzle-to = Choisissez un exercice pour le refaire sans pendule.
go-again = Rejouer
attacking-f2-or-f7 = Attaque sur f2 ou f7
super-gm = Super GMI
theme-arabian-mate = Mat des Arabes
theme-back-rank-mate = Mat du couloir
theme-smothered-mate = Mat à l’étouffée
theme-discovered-attack = Attaque à la découverte
theme-double-check = Échec double
theme-opening = Ouverture
theme-middlegame = Milieu de partie
theme-endgame = Finale
theme-pawn-endgame = Finale de pions
theme-rook-endgame = Finale de tours
theme-queen-endgame = Finale de dames
theme-mate = Mat
theme-one-move = Un coup
theme-short = Court
theme-long = Long
theme-very-long = Très long
theme-promotion = Promotion
theme-quiet-move = Coup tranquille
theme-sacrifice = Sacrifice
theme-fork = Fourchette
theme-pin = Clouage
theme-skewer = Enfilade
theme-deflection = Déviation
theme-attraction = Attraction
theme-hanging-piece = Pièce en prise
theme-advantage = Avantage
theme-crushing = Écrasant
theme-mate-in = Mat en { $moves }
x-ray-attack = Attaque aux rayons X
your-move-forces-the = Votre coup force aussi le mat.
mate-in-matein = Mat en { $mateIn }.
find-a-strong-move = Trouvez un coup fort.
proved-only-one-first = Prouvé : un seul premier coup mate en { $mateIn }.
the-mate-is-proved = Le mat est prouvé, et plusieurs chemins y mènent. Chacun compte.
not-proved-there-may = Non prouvé : il peut y avoir d’autres façons de mater. Chacune compte.
not-proved-this-line = Non prouvé : cette ligne est le choix d’un moteur, et une autre peut la valoir.
any-checkmate-counts = Tout mat compte.
san-is-not-this = { $san } n’est pas le coup de cet exercice
san-does-not-mate = { $san } ne mate pas à temps
san-does-not-mate-label = { $san } ne mate pas
the-solver-reached-its = Le solveur a atteint sa limite.
san-defends = { $san } défend.
it-is-stalemate = C’est pat.
daily = Du jour
rated = Classés
rush = Sprint
solver = Solveur

## review

evaluation-graph = Courbe d’évaluation
clock-graph = Courbe des pendules
limit-reviews-are-running = { $limit } bilans sont en cours. Attendez-en un ou annulez-le.
the-review-of-title = Le bilan de { $title } est prêt.
the-review-of-title-failed = Le bilan de { $title } a échoué. { $error }
the-review-of-title-was = Le bilan de { $title } a été interrompu et recommence.
the-hub-has-withdrawn-its = Le hub a retiré son bilan de { $title } : il ne croit plus un nœud qui y a travaillé.
first-and-second = { $first } et { $second }
quick = Rapide
standard = Standard
deep = Approfondi
reviews = Bilans
kept-on-this-device = Conservés sur cet appareil
a-review-gives-each = Un bilan donne à chaque coup un verdict, à chaque joueur une précision et à chaque erreur une meilleure ligne.
review-this-game-again = Refaire le bilan de cette partie
review-this-game = Faire le bilan de cette partie
running-done-of-total = En cours : { $done } sur { $total }
begun-in-another-tab = Commencé dans un autre onglet
the-review-of-title-label = le bilan de { $title }
best = Meilleurs
is-forced = est forcé
is-best = est le meilleur coup
is-excellent = est excellent
is-good = est bon
is-an-inaccuracy = est une imprécision
is-a-mistake = est une erreur
is-a-blunder = est une gaffe
key-moments = Moments clés
step-through-the-game = Parcourez la partie ou choisissez un point de la courbe.
took-time = a pris { $time }
better-line = Mieux
part-play-move = { $part } jouent { $move }
at-rating = Cote
maias-rating = Cote de Maia
side-lines-are-not = Les variantes ne sont pas évaluées. { $library } peut vérifier chaque ligne d’un fichier.
the-library = La bibliothèque
reviewed-by-engine = Bilan fait par { $engine }
annotated-pgn = PGN annoté
make-puzzles-of-your = Faire de vos erreurs des exercices
train = S’entraîner
positions-reviewed = Positions évaluées
the-review-is-waiting = Le bilan attend. { $waiting }
takeover-stockfish-is-finishing = { $takeover } Stockfish termine le bilan dans ce navigateur.

## route

view-analyse = Analyse
view-review = Bilan
view-play = Jouer
friend = Amis
openings = Ouvertures

## solvers

value-win = un gain
value-draw = une nulle
value-loss = une perte
row-and-column = ligne { $row }, colonne { $column }
there-is-no-solution = Il n’y a pas de solution.
this-is-the-only = C’est la seule solution.
this-is-one-of = C’est une solution parmi plusieurs.
no-other-digit-fits = Aucun autre chiffre n’y convient.
it-fits-nowhere-else = Il ne va nulle part ailleurs dans sa ligne.
it-fits-nowhere-else-in = Il ne va nulle part ailleurs dans sa colonne.
it-fits-nowhere-else-in-its = Il ne va nulle part ailleurs dans son bloc.
every-other-digit-there = Tout autre chiffre y mène à une contradiction.
hint-digit-goes-in = Indice : { $digit } va en { $place }.
surely-safe-safe-surely = Sûrement libres (✓) : { $safe }. Sûrement minées (✱) : { $mines }. Les autres cases couvertes montrent leur risque de mine, en pour cent.
the-game-is-over = La partie est terminée.
with-best-play-it = Avec le meilleur jeu, c’est { $value } pour { $turn }.
a-move-marked-wins = Un coup marqué + gagne, = annule et − perd.
the-value-is-not = La valeur n’est pas exacte : la recherche a vu { $depth } demi-coups.
turn-should-play-column = { $turn } doit jouer la colonne { $column }.
there-is-no-path = Il n’y a pas de chemin de S à E.
shortest-path =
    Le plus court chemin compte { $count ->
        [one] { $count } pas
       *[other] { $count } pas
    }.
this-start-cannot-be = Ce départ est insoluble : il faudrait échanger deux tuiles.
shortest-solution =
    Une solution la plus courte compte { $count ->
        [one] { $count } coup
       *[other] { $count } coups
    }.
this-solution-has-count = Cette solution compte { $count } coups et n’est peut-être pas la plus courte, qui en a au moins { $least }.
slide-these-tiles-tiles = Faites glisser ces tuiles : { $tiles }
word-not-found = introuvable
english-words-that-fit = Mots anglais qui conviennent : { $count }.
empty-the-grid = Vider la grille
sudoku = Sudoku
give-the-digits-with = Donnez les chiffres, avec un point ou 0 pour chaque case vide.
minesweeper = Démineur
give-the-numbers-with = Donnez les nombres, avec ? pour une case couverte et F pour un drapeau, et une ligne comme « mines 4 » pour celles qui restent.
tic-tac-toe = Morpion
give-x-o-and = Donnez des X, des O et des points. X commence.
connect-four = Puissance 4
maze = Labyrinthe
give-for-walls-dots = Donnez # pour les murs, des points pour les cases libres, S pour le départ et E pour l’arrivée.
sliding-puzzle = Taquin
give-9-or-16 = Donnez 9 ou 16 tuiles, avec un point ou 0 pour le trou.
word-search = Mots mêlés
give-the-grid-an = Donnez la grille, une ligne vide, puis les mots.
crossword = Mots croisés
give-the-letters-that = Donnez les lettres connues, avec _ ou un point pour chacune des autres.
the-solver-could-not = Le solveur n’a pas pu tourner dans ce navigateur.
solve-it = Résoudre
example = Exemple
as-text = En texte
solvers = Solveurs
back-to-chess = Retour aux échecs
kind-of-puzzle = Casse-tête
everything-is-solved-on = Tout est résolu sur cet appareil.

## training

san-could-not-be = { $san } n’a pas pu être vérifié
error-it-does-not = { $error } Cela ne compte pas contre vous.
today = aujourd’hui
tomorrow = demain
in-days-days = dans { $days } jours
but-not-at-the = Mais pas du premier coup.
with-a-hint = Avec un indice.
next-time-it-is = La prochaine fois, ce sera de mémoire.
every-move-was-right = Tous les coups étaient justes.
not-solved = Non résolu
step-through-the-moves = Parcourez les coups pour voir la ligne.
right = Juste
keep-going = Continuez.
try-again-label = Réessayez.
checking-your-move = Vérification de votre coup…
side-to-play = Trait aux { $side }
play-san = Jouez { $san }.
move-the-piece-on = Jouez la pièce en { $uci }.
hint = Indice
solution = Solution
due-label = à revoir

## ui

chess-board-turn-to = Échiquier. Trait aux { $turn }.
promote-to = Promouvoir en
color-s-clock = Pendule des { $color }
close = Fermer
deleted-name = Supprimé : { $name }.
delete-name = Supprimer { $name }
this-part-of-the = Cette partie de l’échiquier doit venir du hub, qui est injoignable.
it-is-not-your = Ce n’est pas à vous de jouer.
type-a-move = Saisir un coup
moves = Coups
flip-board = Retourner l’échiquier
first-move = Premier coup
previous-move = Coup précédent
next-move = Coup suivant
last-move = Dernier coup
no-evaluation = aucune
