/* Plays a game in an SDL2 window, and records or replays the keys. */
#include "window.h"
#include "must.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <string.h>

double seconds(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

static unsigned held_keys(void) {
    const Uint8 *down = SDL_GetKeyboardState(NULL);
    return (down[SDL_SCANCODE_LEFT] ? KEY_LEFT : 0U) | (down[SDL_SCANCODE_RIGHT] ? KEY_RIGHT : 0U) |
           (down[SDL_SCANCODE_UP] ? KEY_UP : 0U) | (down[SDL_SCANCODE_DOWN] ? KEY_DOWN : 0U) |
           (down[SDL_SCANCODE_Z] || down[SDL_SCANCODE_SPACE] ? KEY_FIRE : 0U) |
           (down[SDL_SCANCODE_LSHIFT] || down[SDL_SCANCODE_RSHIFT] ? KEY_SLOW : 0U);
}

/* Switching backends in mid-run changes the time, and nothing else. */
static bool handle_events(size_t *backend) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        const SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE) {
            return false;
        }
        if (key == SDLK_b) {
            *backend = volley_backend_name(*backend + 1) != NULL ? *backend + 1 : 0;
            volley_use_backend(volley_backend_name(*backend));
        }
    }
    return true;
}

static void play(const program *game, SDL_Renderer *renderer, SDL_Texture *texture,
                 recording *run) {
    const size_t area = (size_t)game->width * (size_t)game->height;
    picture screen = {must_exist(calloc(area, sizeof(uint32_t))), game->width, game->height};
    size_t backend = 0;
    for (double due = seconds(); handle_events(&backend);) {
        unsigned keys = held_keys();
        if (run->is_output) {
            recording_write(run, keys);
        } else if (run->file != NULL && !recording_read(run, &keys)) {
            break;
        }
        game->frame(game->state, keys, &screen);
        SDL_UpdateTexture(texture, NULL, screen.pixels, screen.width * (int)sizeof(uint32_t));
        SDL_RenderClear(renderer);
        SDL_RenderCopy(renderer, texture, NULL, NULL);
        SDL_RenderPresent(renderer);

        const double now = seconds();
        due = due + 1.0 / 60 > now ? due + 1.0 / 60 : now;
        SDL_Delay((Uint32)((due - now) * 1000));
    }
    free(screen.pixels);
}

int window_main(const program *game, int argc, char **argv) {
    const bool records = argc == 3 && strcmp(argv[1], "--record") == 0;
    const bool replays = argc == 3 && strcmp(argv[1], "--replay") == 0;
    if (argc > 1 && !records && !replays) {
        fprintf(stderr, "usage: %s [--record NEW_FILE | --replay FILE]\n%s\n", game->name,
                game->controls);
        return 2;
    }
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    SDL_Texture *texture = NULL;
    SDL_SetMainReady(); /* SDL_MAIN_HANDLED leaves this call to the program */
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    if (SDL_Init(SDL_INIT_VIDEO) == 0 &&
        SDL_CreateWindowAndRenderer(game->width, game->height, SDL_WINDOW_RESIZABLE, &window,
                                    &renderer) == 0) {
        texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                    game->width, game->height);
    }
    /* With no display, SDL falls back on a window that nobody can see, or close. */
    const bool is_unseen = texture != NULL && !replays &&
                           (strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0 ||
                            strcmp(SDL_GetCurrentVideoDriver(), "dummy") == 0);
    if (texture == NULL || is_unseen) {
        fprintf(stderr, "cannot open a window (%s); %s-replay needs none\n",
                is_unseen ? "no display" : SDL_GetError(), game->name);
        SDL_Quit();
        return EXIT_FAILURE;
    }
    char title[160];
    snprintf(title, sizeof title, "volley: %s", game->controls);
    SDL_SetWindowTitle(window, title);
    SDL_RenderSetLogicalSize(renderer, game->width, game->height);

    recording run = argc > 1 ? recording_open(argv[2], records ? "wx" : "r") : (recording){0};
    play(game, renderer, texture, &run);
    if (run.file != NULL) {
        recording_close(&run);
    }
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return EXIT_SUCCESS;
}
