// This library stands in for the kernel's ALSA sequencer when it is preloaded, so that the real libasound and RtMidi
// run against devices that a test plugs in. The test and the library share the working directory:
//
//   ports   has a line "client port client name:port name" for each port, in order. Without it there is no sequencer.
//   24:0    is made when something subscribes to that port. It links to the number of a file descriptor, and events
//           that are written to that descriptor reach the subscriber.
//   >24:0   is made when something connects to that port as an output. What it sends can be read from the descriptor.

#define _GNU_SOURCE
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include <linux/fcntl.h>
#include <linux/ioctl.h>
#include <sound/asequencer.h>

// kernelEnds holds the other end of each client's socket, by the client's own file descriptor.
static int kernelEnds[1024];

static int fail(int reason) {
	errno = reason;
	return -1;
}

static int openFile(const char *path, int flags, int mode) {
	if (strcmp(path, "/dev/snd/seq") != 0) return syscall(SYS_openat, AT_FDCWD, path, flags, mode);
	int ends[2];
	if (access("ports", R_OK) != 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) != 0) return -1;
	kernelEnds[ends[0]] = ends[1];
	return ends[0];
}

// Which of these three libasound calls depends on how it was compiled.
int open(const char *path, int flags, int mode) __attribute__((alias("openFile")));
int open64(const char *path, int flags, int mode) __attribute__((alias("openFile")));
int __open_2(const char *path, int flags) { return openFile(path, flags, 0); }

struct port {
	int client, number;
	char clientName[64], name[64];
};

// firstFrom finds the first port whose address is not below the one given.
static int firstFrom(int client, int number, struct port *p) {
	FILE *list = fopen("ports", "r");
	int found = 0;
	while (!found && fscanf(list, "%d %d %63[^:]:%63[^\n]", &p->client, &p->number, p->clientName, p->name) == 4) {
		found = p->client > client || (p->client == client && p->number >= number);
	}
	fclose(list);
	return found;
}

static int describeClient(int from, struct snd_seq_client_info *info) {
	struct port p;
	if (!firstFrom(from, 0, &p)) return fail(ENOENT);
	info->client = p.client;
	strcpy(info->name, p.clientName);
	return 0;
}

static int describeNextPort(struct snd_seq_port_info *info) {
	struct port p;
	unsigned char next = info->addr.port + 1;
	if (!firstFrom(info->addr.client, next, &p) || p.client != info->addr.client) return fail(ENOENT);
	info->addr.port = p.number;
	info->capability = SNDRV_SEQ_PORT_CAP_READ | SNDRV_SEQ_PORT_CAP_SUBS_READ;
	info->capability |= SNDRV_SEQ_PORT_CAP_WRITE | SNDRV_SEQ_PORT_CAP_SUBS_WRITE;
	info->type = SNDRV_SEQ_PORT_TYPE_MIDI_GENERIC;
	strcpy(info->name, p.name);
	return 0;
}

static int subscribe(int fd, struct snd_seq_port_subscribe *subscription) {
	char address[16], target[16];
	sprintf(address, "%d:%d", subscription->sender.client, subscription->sender.port);
	if (subscription->sender.client >= 128) {
		sprintf(address, ">%d:%d", subscription->dest.client, subscription->dest.port);
	}
	sprintf(target, "%d", kernelEnds[fd]);
	unlink(address);
	return symlink(target, address);
}

int ioctl(int fd, unsigned long request, void *argument) {
	if (_IOC_TYPE(request) != 'S') return syscall(SYS_ioctl, fd, request, argument);
	struct snd_seq_client_info *client = argument;
	switch ((unsigned)request) {
	case SNDRV_SEQ_IOCTL_PVERSION:
		*(int *)argument = SNDRV_SEQ_VERSION;
		return 0;
	case SNDRV_SEQ_IOCTL_CLIENT_ID:
		*(int *)argument = 128 + fd % 64;
		return 0;
	case SNDRV_SEQ_IOCTL_GET_CLIENT_INFO:
		return client->client >= 128 ? 0 : describeClient(client->client, client);
	case SNDRV_SEQ_IOCTL_QUERY_NEXT_CLIENT:
		return describeClient(client->client + 1, client);
	case SNDRV_SEQ_IOCTL_QUERY_NEXT_PORT:
		return describeNextPort(argument);
	case SNDRV_SEQ_IOCTL_SUBSCRIBE_PORT:
		return subscribe(fd, argument);
	}
	return 0;
}
